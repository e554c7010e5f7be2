# Keeps the piles in a dictionary. Tries moves in the order LDRU.
from __future__ import annotations

import sys

MOVES = [("L", 0, -1), ("D", 1, 0), ("R", 0, 1), ("U", -1, 0)]


def search(piles: dict[tuple[int, int], int], rows: int, columns: int, r: int, c: int) -> str | None:
    if not piles:
        return ""
    for letter, dr, dc in MOVES:
        x, y = r + dr, c + dc
        if (x, y) in piles:
            continue
        while 0 <= x < rows and 0 <= y < columns and (x, y) not in piles:
            x, y = x + dr, y + dc
        if (x, y) not in piles:
            continue
        after = dict(piles)
        rest = after.pop((x, y)) - 1
        if rest and 0 <= x + dr < rows and 0 <= y + dc < columns:
            after[x + dr, y + dc] = after.get((x + dr, y + dc), 0) + rest
        tail = search(after, rows, columns, x, y)
        if tail is not None:
            return letter + tail
    return None


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    for first in tokens:
        columns, rows = int(first), int(next(tokens))
        piles = {(r, c): ord(ch) - 96 for r in range(rows) for c, ch in enumerate(next(tokens)) if ch != "."}
        for cell in range(rows * columns):
            r, c = divmod(cell, columns)
            moves = None if (r, c) in piles else search(piles, rows, columns, r, c)
            if moves:
                print(r, c, moves, sep="\n")
                break


main()
