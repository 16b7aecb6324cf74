"""Where the time of a case goes, on the cases of the throughput section. It has no target."""

import argparse

from measure import BUILD, Table, run
from throughput import MIN_INSTRUCTIONS, PIPELINE

CASES = 10_000


def section(_: argparse.Namespace) -> bool:
    table = Table(f"The time of one case on {PIPELINE}", "step", "µs", "share")
    steps: dict[str, float] = run([BUILD / "bench" / "time-case", PIPELINE, MIN_INSTRUCTIONS, CASES]).summary()
    whole = sum(steps.values())
    for step, microseconds in steps.items():
        table.row(step, f"{microseconds:.1f}", f"{microseconds / whole:.0%}")
    table.row("the whole judgement", f"{whole:.1f}", "100%")
    return True
