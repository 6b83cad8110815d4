#!/usr/bin/env python3
"""Compares line by line. Blanks at the end of a line, and blank lines at the end, never matter.

With the flag `breaks`, neither do other blanks within a line.
"""
import sys
from typing import List


def lines(text: bytes) -> List[bytes]:
    tidy = (lambda line: b" ".join(line.split())) if "breaks" in sys.argv[4:] else bytes.rstrip
    return [tidy(line) for line in text.rstrip().split(b"\n")]


with open(sys.argv[2], "rb") as answer:
    sys.exit(42 if lines(answer.read()) == lines(sys.stdin.buffer.read()) else 43)
