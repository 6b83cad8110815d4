"""Exits with 42 if standard input is a maze that the statement allows, and with 43 if not."""
import re
import sys


def objection(text: str) -> str:
    match = re.fullmatch(r"([1-9][0-9]?|100) ([1-9][0-9]?|100)\n((?:[.#]+\n)+)", text)
    if not match:
        return "expected two sizes from 1 to 100, then rows of . and #"
    rows, cols, grid = int(match[1]), int(match[2]), match[3].split()
    if [len(row) for row in grid] != [cols] * rows:
        return "the grid does not have the stated size"
    unseen = {(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == "."}
    stack = [(0, 0)]
    while stack:
        row, col = cell = stack.pop()
        if cell in unseen:
            if cell == (rows - 1, cols - 1):
                return ""
            unseen.remove(cell)
            stack += [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return "the goal cannot be reached"


why: str = objection(sys.stdin.buffer.read().decode(errors="replace"))
print(why, end="")
sys.exit(43 if why else 42)
