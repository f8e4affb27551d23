import gzip
import subprocess
import sys

from support.lessons import COURSE

LESSON = COURSE.folder / "14_real_analysis"


def whole_files(data):
    reads = {each.name: gzip.decompress(each.read_bytes()) for each in (data / "reads").iterdir()}
    return reads, (data / "genome.fa").read_text()


def test_the_program_that_lists_the_planted_variants_made_the_lessons_reads(tmp_path):
    subprocess.run([sys.executable, LESSON / "make_reads.py", "--into", tmp_path], check=True)
    assert whole_files(tmp_path) == whole_files(LESSON / "data")
