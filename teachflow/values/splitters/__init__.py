"""Splits files and text into rows, lines, sequences or JSON entries, for operators and methods alike."""

from collections.abc import Mapping

from teachflow.values.splitters.csv_rows import CSV
from teachflow.values.splitters.json_entries import JSON
from teachflow.values.splitters.sequences import FASTA, FASTQ
from teachflow.values.splitters.splitter import Splitter
from teachflow.values.splitters.text_lines import TEXT

SPLITTERS: Mapping[str, Splitter] = {splitter.name: splitter for splitter in (CSV, TEXT, FASTA, FASTQ, JSON)}

__all__ = ["SPLITTERS", "Splitter"]
