"""`passfuzz check` on modules of 10,000 and 100,000 instructions: ten times the module, ten times the cost."""

import argparse

import large_modules
from measure import PASSFUZZ, Table, run, target
from scaling import LARGE, MAX_GROWTH, SMALL, module

PIPELINE = "pf-sccp,pf-dce"


def compare(table: Table, shape: str) -> bool:
    small, large = (run([PASSFUZZ, "check", "--json", f"-passes={PIPELINE}", module(shape, n)], (0, 3)) for n in (SMALL, LARGE))
    cells = [f"{result.cpu_seconds:.2f}" for result in (small, large)]
    cells += [f"{result.peak_bytes >> 20}" for result in (small, large)]
    table.row(shape, *cells, large.summary()["verdict"])
    return max(large.cpu_seconds / small.cpu_seconds, large.peak_bytes / small.peak_bytes) <= MAX_GROWTH


def section(options: argparse.Namespace) -> bool:
    columns = ["10,000 (s)", "100,000 (s)", "10,000 (MiB)", "100,000 (MiB)", "verdict".rjust(12)]
    table = Table(f"check -passes={PIPELINE}", "shape", *columns)
    results = [compare(table, shape) for shape in options.shapes or large_modules.SHAPES]
    return target(all(results), f"at most {MAX_GROWTH} times the time and memory for 10 times the size")
