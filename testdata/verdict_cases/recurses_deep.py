# AC
import sys


def dive(depth: int) -> int:
    return 0 if depth == 0 else dive(depth - 1) + 1


sys.setrecursionlimit(10**6)
print(sum(map(int, open("/dev/stdin").readline().split())) + dive(50_000) - 50_000)
