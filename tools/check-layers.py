#!/usr/bin/env python3
"""Usage: tools/check-layers.py FILE... Checks that C files keep to the layering of the folders.

A folder includes only itself and the folders below it. The judge and what it judges share no code: they
would share their bugs. x.c and x.h count as one module, and modules include each other in no cycle.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# From the top down. A file belongs to the longest of these that begins its path.
LAYERS = [
    "cli/commands",
    "cli",
    "fuzzers",
    "crashes",
    "generators",
    "oracles/judge",
    "oracles/invariants",
    "oracles/native",
    "oracles/refine",
    "oracles/solve",
    "oracles/interp",
    "passes",
    "subjects",
    "ir",
    "base",
]
# Beside the order: generators and oracles must not know the passes or their planted faults.
UNRELATED = {("oracles", "passes"), ("generators", "passes")}
# The library and unknown functions call back into the program, so the parts of a running machine need each other.
MAY_HAVE_CYCLES = "oracles/interp/"
INCLUDE = re.compile(r'\s*#\s*include\s*"([^"]+/[^"]+)"')
FORBIDDEN_CALLS = {
    "oracles": (re.compile(r"\bfold_(inst|load)\("), "oracles/ must not use LLVM's constant folder"),
    "passes": (re.compile(r"\b(LLVMRunPasses\w*|bridge_runner_run)\("), "passes/ must not run LLVM's passes"),
}


def layer_of(path: str) -> str:
    return max((layer for layer in LAYERS if path.startswith(layer + "/")), key=len, default="")


def top(path: str) -> str:
    return path.split("/")[0]


def problems_of_line(path: str, line: str) -> Iterator[str]:
    include = INCLUDE.match(line)
    if include:
        layer, other = layer_of(path), layer_of(include[1])
        if other not in LAYERS[LAYERS.index(layer) :] or (top(layer), top(other)) in UNRELATED:
            yield f"{layer}/ must not include {other or include[1]}/"
    if top(path) in FORBIDDEN_CALLS and FORBIDDEN_CALLS[top(path)][0].search(line):
        yield FORBIDDEN_CALLS[top(path)][1]


def find_cycle(sources: dict[str, list[str]]) -> Iterator[str]:
    uses: dict[str, set[str]] = defaultdict(set)
    for path, lines in sources.items():
        module = str(Path(path).with_suffix(""))
        included = {str(Path(found[1]).with_suffix("")) for found in map(INCLUDE.match, lines) if found}
        if not path.startswith(MAY_HAVE_CYCLES):
            uses[module] |= included - {module}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        yield "a cycle of includes: " + " < ".join(error.args[1])


def main() -> int:
    sources = {path: Path(path).read_text(encoding="utf-8").splitlines() for path in sys.argv[1:] if layer_of(path)}
    problems = [
        f"{path}:{number}: {problem}"
        for path, lines in sources.items()
        for number, line in enumerate(lines, 1)
        for problem in problems_of_line(path, line)
    ]
    problems += find_cycle(sources)
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
