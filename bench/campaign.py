"""How well a campaign uses its time: on defined modules, in LLVM, and on two cores."""

import argparse
import tempfile
from typing import Any

from measure import BUILD, PASSFUZZ, Table, run, target
from throughput import MIN_INSTRUCTIONS

PIPELINE = "default<O2>"
CASES, TIMED_CASES = 15_000, 2_000
NO_DEFINED_RUN = "every run of the input is undefined"
MOST_UNDEFINED = 0.04
LEAST_LLVM_SHARE = 0.7
LEAST_SCALING = 1.9


def campaign(workers: int) -> Any:
    flags = [f"-passes={PIPELINE}", "--seed", 1, "--cases", CASES, "--min-size", MIN_INSTRUCTIONS, "--json"]
    with tempfile.TemporaryDirectory() as work:
        return run([PASSFUZZ, "fuzz", *flags, f"-j{workers}", "-o", work], statuses=(0, 1)).summary()


def section(_: argparse.Namespace) -> bool:
    one, two = campaign(1), campaign(2)
    steps = run([BUILD / "bench" / "time-case", PIPELINE, MIN_INSTRUCTIONS, TIMED_CASES]).summary()
    cpu_seconds, triage_seconds = one["this_run"]["cpu_seconds"], one["this_run"]["triage_seconds"]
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
