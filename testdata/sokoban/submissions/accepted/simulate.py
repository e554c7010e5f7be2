# Plays every key as the statement says.
import sys

MOVES = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}


def main() -> None:
    words = sys.stdin.read().split()
    n, m = int(words[0]), int(words[1])
    rows = words[3:3 + m]
    place = {digit: (x, y) for y, row in enumerate(rows) for x, digit in enumerate(row)}

    def free(x: int, y: int) -> bool:
        return 0 <= x < n and 0 <= y < m and rows[y][x] != "4"

    for keys in words[4 + m::2]:
        x, y = place["1"]
        box = place["3"]
        for key in keys:
            dx, dy = MOVES[key]
            if not free(x + dx, y + dy):
                continue
            if (x + dx, y + dy) == box:
                if box == place["2"] or not free(x + 2 * dx, y + 2 * dy):
                    continue
                box = (x + 2 * dx, y + 2 * dy)
            x, y = x + dx, y + dy
        print("YES" if box == place["2"] else "NO")


main()
