"""How well a campaign uses its time: on defined modules, in LLVM, and on two cores."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

from measure import BUILD, PASSFUZZ, TURNS, Table, run, target

PIPELINE = "default<O2>"
CASES = 3000  # of one turn
NO_DEFINED_RUN = "every run of the input is undefined"
MOST_UNDEFINED = 0.04
LEAST_LLVM_SHARE = 0.7
LEAST_SCALING = 1.9


def take_turn(folder: Path, workers: int, turn: int) -> Any:
    """Each turn resumes the campaign."""
    flags = [f"-passes={PIPELINE}", "--seed", 1, "--cases", CASES * turn, "--known", "upstream", "--json"]
    return run([PASSFUZZ, "fuzz", *flags, f"-j{workers}", "-o", folder / str(workers)], statuses=(0, 1)).summary()


def section(_: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory() as work:
        turns = [[take_turn(Path(work), workers, turn) for workers in (1, 2)] for turn in range(1, TURNS + 1)]
    one, two = turns[-1]
    steps = run([BUILD / "bench" / "time-case", PIPELINE, 0, CASES]).summary()
    cpu_seconds = sum(alone["this_run"]["cpu_seconds"] for alone, _ in turns)
    triage_seconds = sum(alone["this_run"]["triage_seconds"] for alone, _ in turns)
    in_llvm = (steps["pipeline"] + steps["verify"]) * 1e-6 * one["cases"] / cpu_seconds
    undefined = one["reasons"].get(NO_DEFINED_RUN, 0) / one["changed"]
    scaling = (two["checked"] / two["seconds"]) / (one["checked"] / one["seconds"])
    columns = ["checked per CPU-second", "no defined run", "in LLVM", "in triage", "two workers / one"]
    shares = [f"{share:.1%}" for share in (undefined, in_llvm, triage_seconds / cpu_seconds)]
    Table("A campaign", "pipeline", *columns).row(
        PIPELINE, f"{one['checked'] / cpu_seconds:.0f}", *shares, f"{scaling:.2f}"
    )
    return all(
        [
            target(undefined < MOST_UNDEFINED, f"under {MOST_UNDEFINED:.0%} of changed cases without a defined run"),
            target(in_llvm >= LEAST_LLVM_SHARE, f"{LEAST_LLVM_SHARE:.0%} of the time in LLVM"),
            target(scaling >= LEAST_SCALING, f"two workers check {LEAST_SCALING} times as many cases as one"),
        ]
    )
