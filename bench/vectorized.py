#!/usr/bin/env python3
"""Measures how many modules shaped for loop-vectorize get a vector body, and how often a compared run enters it."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from measure import PASSFUZZ, Table, attempt, run

TARGETS = {
    "x86-64-v3": ["-mtriple=x86_64-linux-gnu", "-mcpu=x86-64-v3"],
    "SVE": ["-mtriple=aarch64-linux-gnu", "-mattr=+sve"],
    "RVV": ["-mtriple=riscv64-linux-gnu", "-mattr=+v"],
}
VECTOR_BODY = re.compile(r"^vector\.body\d*:.*\n(?:.* = phi .*\n)*", re.MULTILINE)
WIDE_ACCESS = re.compile(r"(?:load|store) <|call .*@llvm\.\S*(?:masked|vp)\S*\.(?:load|store|gather|scatter)")
VECTORIZED_TARGET = 0.4
ENTERED_TARGET = 0.9


def is_entered(before: Path, after: str) -> bool:
    """Puts undefined behaviour into each vector body. `check` sees a difference only if a compared run gets there.

    Where the run has passed an annotation that is not enforced, it says that the two differ but gives no verdict.
    """
    broken = before.with_suffix(".broken")
    broken.write_text(VECTOR_BODY.sub(r"\g<0>  call void @llvm.assume(i1 false)\n", after))
    result = run([PASSFUZZ, "check", before, broken], statuses=(0, 1, 3))
    return result.status == 1 or result.output.startswith("inconclusive: differs")


def measure(flags: list[str], count: int) -> tuple[int, int]:
    """How many modules were vectorized with a wide access, and in how many of them the body was entered."""
    vectorized = entered = 0
    with tempfile.TemporaryDirectory() as work:
        run([PASSFUZZ, "gen", "-passes=loop-vectorize", "--count", count, "-o", work, *flags])
        for module in sorted(Path(work).glob("*.ll")):
            after = attempt([PASSFUZZ, "opt", "-S", "-passes=loop-vectorize", module, *flags]).output
            if VECTOR_BODY.search(after) and len(WIDE_ACCESS.findall(after)) > len(
                WIDE_ACCESS.findall(module.read_text())
            ):
                vectorized += 1
                entered += is_entered(module, after)
    return vectorized, entered


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="modules for each target")
    count = parser.parse_args().count
    table = Table(f"Of {count} modules shaped for loop-vectorize", "target", "vectorized", "of those, entered")
    is_met = True
    for name, flags in TARGETS.items():
        vectorized, entered = measure(flags, count)
        table.row(name, f"{vectorized} ({vectorized / count:.0%})", f"{entered} ({entered / max(vectorized, 1):.0%})")
        is_met &= vectorized >= VECTORIZED_TARGET * count and entered >= ENTERED_TARGET * vectorized
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
