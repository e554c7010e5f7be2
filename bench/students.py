"""A believable class for one problem: the distances from vertex 1 in an undirected graph, or -1 where there is none.

Each program is put together from a student's habits, so no two are the same, and a third have a mistake.
"""
import heapq
import random
from pathlib import Path
from string import Template

from workload import write

FOLDER = Path(__file__).resolve().parent / "students"
# What a right program has in each place, and what a wrong one has.
MISTAKES = {"both_ways": ("1", "0"), "unreachable": ("-1", "0"), "first": ("1", "2")}
NAMES = {"dist": ["dist", "d", "best", "cost", "shortest"], "graph": ["graph", "adj", "g", "roads", "links"],
         "solve": ["solve", "dijkstra", "search", "explore", "compute"], "next": ["to", "v", "other", "target", "w2"]}
NEEDED = {"heap": ["vector", "queue"], "set": ["vector", "set"], "rounds": ["vector", "algorithm"]}
SPARE = ["string", "cmath", "climits", "map", "cstdio", "algorithm", "utility"]


def separate_headers(choice: random.Random, style: str) -> str:
    """Most begin with <iostream>. The rest come in any order, with a few that are not needed."""
    headers = list(dict.fromkeys(NEEDED[style] + choice.sample(SPARE, choice.randint(1, 2))))
    if choice.random() < 0.5:
        choice.shuffle(headers)
    headers.insert(0 if choice.random() < 0.8 else 1, "iostream")
    return "".join(f"#include <{header}>\n" for header in headers)


def program(choice: random.Random, number: int, kind: str, is_wrong: bool) -> tuple[str, str]:
    """Its extension and its text."""
    extension = {"bits": "cpp", "headers": "cpp"}.get(kind, kind)
    template = choice.choice(sorted(FOLDER.glob(f"*.{extension}.in")))
    values = {place: texts[0] for place, texts in MISTAKES.items()}
    if is_wrong:
        place = choice.choice(sorted(MISTAKES))
        values[place] = MISTAKES[place][1]
    values |= {role: choice.choice(names) for role, names in NAMES.items()}
    values["student"] = f"Student {number}"
    values["far"] = str(10**17 + number)
    if kind == "bits":
        values["headers"] = ('#pragma GCC optimize("O3")\n' if number % 7 == 0 else "") + "#include <bits/stdc++.h>\n"
    elif kind == "headers":
        values["headers"] = separate_headers(choice, template.name.split(".")[0])
    return extension, Template(template.read_text()).substitute(values)


def write_class(folder: Path) -> Path:
    """100 programs, sorted as a Kattis package's submissions are."""
    choice = random.Random(1)
    kinds = 20 * ["bits"] + 20 * ["headers"] + 30 * ["py"] + 20 * ["java"] + 10 * ["c"]
    choice.shuffle(kinds)
    for number, kind in enumerate(kinds):
        is_wrong = number % 3 == 1
        extension, text = program(choice, number, kind, is_wrong)
        name = f"S{number:02}"
        write(folder / ("wrong_answer" if is_wrong else "accepted") / f"{name}.{extension}",
              text.replace("class Main", f"class {name}"))
    return folder


def distances(count: int, edges: list[tuple[int, int, int]]) -> list[int]:
    found: dict[int, int] = {}
    waiting = [(0, 1)]
    while waiting:
        distance, vertex = heapq.heappop(waiting)
        if vertex not in found:
            found[vertex] = distance
            for a, b, length in edges:
                if vertex in (a, b):
                    heapq.heappush(waiting, (distance + length, a + b - vertex))
    return [found.get(vertex, -1) for vertex in range(1, count + 1)]


def write_graph_tests(folder: Path) -> Path:
    """20 small tests. The first five are paths, on which most mistakes do not show."""
    choice = random.Random(2)
    for test in range(20):
        count = 5 + 10 * test
        pairs = [(a, a + 1) for a in range(1, count)] if test < 5 else [
            (choice.randint(1, count), choice.randint(1, count)) for _ in range(count * (1 + test % 3))]
        edges = [(a, b, choice.randint(1, 1000)) for a, b in pairs]
        write(folder / f"{test:02}.in", f"{count} {len(edges)}\n" + "".join(f"{a} {b} {c}\n" for a, b, c in edges))
        write(folder / f"{test:02}.ans", "".join(f"{distance}\n" for distance in distances(count, edges)))
    return folder
