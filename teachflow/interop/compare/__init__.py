"""Runs a pipeline on teachflow and on Nextflow, and lists what differs."""

from teachflow.interop.compare.comparison import Comparison, compare
from teachflow.interop.compare.differences import Difference
from teachflow.interop.compare.observation import Observation

__all__ = ["Comparison", "Difference", "Observation", "compare"]
