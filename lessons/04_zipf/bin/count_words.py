#!/usr/bin/env python3
"""count_words.py BOOK: prints each word of a text with its count, the most common first."""

import re
import sys
from collections import Counter
from pathlib import Path

PUNCTUATION = ".,;:?!'\"`()[]{}<>/=*^@#$%-"
TYPESET_PUNCTUATION = "\u2018\u2019\u201c\u201d\u2013\u2014"  # curly quotes and long dashes
LETTERS = rf"[^\s{re.escape(PUNCTUATION + TYPESET_PUNCTUATION)}]+"
WORD = re.compile(f"{LETTERS}(?:'{LETTERS})*")  # "it's" is one word

if len(sys.argv) != 2:
    sys.exit(__doc__)
book = Path(sys.argv[1])
try:
    text = book.read_text(encoding="utf-8-sig")
except UnicodeDecodeError:
    sys.exit(f"{book} is not UTF-8 text. Save it as plain text, with the encoding UTF-8.")
except OSError as error:
    sys.exit(f"Cannot read {book}: {error.strerror}.")

sys.stdout.reconfigure(encoding="utf-8")
words = WORD.findall(text.lower().replace("\u2019", "'"))  # a curly apostrophe counts as a straight one
for word, count in Counter(words).most_common():
    print(word, count)
