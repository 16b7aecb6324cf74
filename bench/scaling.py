"""Each of our passes against its upstream counterpart, on modules of 10,000 and 100,000 instructions."""

import argparse
import math
import statistics
import sys
from pathlib import Path

import large_modules
from measure import BUILD, TIME_PASS, TURNS, Table, attempt, llvm, own_passes, run, target

SMALL, LARGE = 10_000, 100_000
MAX_RATIO = 2
# For ten times the size. Passes that execute 10.1 times the instructions take up to 25 times the time, because a
# function of 100,000 instructions outgrows the processor's caches. A quadratic pass takes 60 to 100 times.
MAX_GROWTH = 30
NOISE_SECONDS = 0.002
CPU_LIMIT_SECONDS = 15


def module(shape: str, instructions: int) -> Path:
    path = BUILD / "bench" / f"{shape}-{instructions}.bc"
    if not path.exists() or path.stat().st_mtime < Path(large_modules.__file__).stat().st_mtime:
        path.with_suffix(".ll").write_text(large_modules.MODULES[shape](instructions))
        run([llvm("llvm-as"), path.with_suffix(".ll"), "-o", path])
    return path


def seconds(pipeline: str, path: Path) -> float:
    """Infinite for a pass that fails or passes the limit."""
    result = attempt([TIME_PASS, pipeline, path], CPU_LIMIT_SECONDS)
    if result.status != 0:
        sys.stderr.write(result.errors)
        return math.inf
    return float(result.summary()["seconds"])


def compare(table: Table, name: str, upstream: str | None, shape: str) -> bool:
    """One time of each is enough where ours is the shorter."""
    small, large = (seconds(name, module(shape, instructions)) for instructions in (SMALL, LARGE))
    theirs = seconds(upstream, module(shape, LARGE)) if upstream else math.nan
    if upstream and NOISE_SECONDS < theirs < large < math.inf:
        turns = [[seconds(each, module(shape, LARGE)) for each in (name, upstream)] for _ in range(TURNS)]
        large, theirs = map(statistics.fmean, zip(*turns, strict=True))
    met = large < NOISE_SECONDS or (large / small <= MAX_GROWTH and not large > theirs * MAX_RATIO)
    figures = [small * 1000, large * 1000, large / small, theirs * 1000, large / theirs]
    table.row(f"{name}, {shape}", *("-" if math.isnan(x) else f"{x:.1f}" for x in figures), "ok" if met else "MISS")
    return met


def section(options: argparse.Namespace) -> bool:
    columns = ["10,000 (ms)", "100,000 (ms)", "growth", "upstream (ms)", "ratio", "target"]
    table = Table("Our passes on large modules", "pass, shape", *columns, first_width=34)
    results = [
        compare(table, name, upstream, shape)
        for name, upstream in own_passes(options.passes).items()
        for shape in options.shapes or large_modules.SHAPES
    ]
    claim = f"at most {MAX_RATIO} times upstream's time, and {MAX_GROWTH} times the time for 10 times the size"
    return target(all(results), f"{claim}: {sum(results)} of {len(results)}")
