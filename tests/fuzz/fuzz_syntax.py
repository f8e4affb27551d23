"""Fuzzes the lexer, the parsers and the resolver. Needs atheris.

PYTHONPATH=tests python tests/fuzz/fuzz_syntax.py -max_total_time=120 -max_len=400 [CORPUS_DIR]
"""

import sys

import atheris

with atheris.instrument_imports(include=["teachflow"]):
    from support.any_text import FRAGMENTS, read_every_way


def one_input(data):
    # High bytes stand for whole pieces of syntax, so that mutation gets past the first token.
    read_every_way("".join(chr(byte) if byte < 128 else FRAGMENTS[byte % len(FRAGMENTS)] for byte in data))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
