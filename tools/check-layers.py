#!/usr/bin/env python3
"""Usage: tools/check-layers.py FILE... Checks that C files keep to the layering of the folders.

A folder includes only itself and the folders below it. The judge and what it judges share no code: they
would share their bugs. Cycles between headers are left to clang-tidy.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ["cli", "fuzzers", "crashes", "generators", "oracles", "passes", "ir", "base"]
# Beside the order: generators and oracles must not know the passes or their planted faults.
STRANGERS = {("oracles", "passes"), ("generators", "passes")}
INCLUDE = re.compile(r'\s*#\s*include\s*"([^/"]+)/')
FORBIDDEN_CALLS = {
    "oracles": (re.compile(r"\bfold_(inst|load)\("), "oracles/ must not use LLVM's constant folder"),
    "passes": (re.compile(r"\b(LLVMRunPasses\w*|bridge_runner_run)\("), "passes/ must not run LLVM's passes"),
}


def problems_of_line(layer: str, line: str) -> Iterator[str]:
    include = INCLUDE.match(line)
    if include and include[1] != layer:
        if include[1] not in LAYERS[LAYERS.index(layer) :] or (layer, include[1]) in STRANGERS:
            yield f"{layer}/ must not include {include[1]}/"
    if layer in FORBIDDEN_CALLS and FORBIDDEN_CALLS[layer][0].search(line):
        yield FORBIDDEN_CALLS[layer][1]


def main() -> int:
    problems = [
        f"{path}:{number}: {problem}"
        for path in map(Path, sys.argv[1:])
        if path.parts[0] in LAYERS
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        for problem in problems_of_line(path.parts[0], line)
    ]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
