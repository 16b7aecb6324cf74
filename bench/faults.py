#!/usr/bin/env python3
"""Switches on each planted fault, fuzzes its pass from no seeds, and tabulates the time to the first failure."""

import argparse
import fnmatch
import math
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from measure import BUILD, Command, Table, fuzz, run, target

PLANTED = BUILD / "passfuzz-planted"
MIN_FOUND_SHARE = 0.95
MAX_MEDIAN_SECONDS = 2


@dataclass
class Fault:
    name: str
    pipeline: str


@dataclass
class Detection:
    """Both figures are infinite for a miss."""

    seconds: float
    cases: float


def planted_faults(patterns: list[str]) -> list[Fault]:
    faults = [Fault(*line.split("\t")[:2]) for line in run([PLANTED, "--list-faults"]).output.splitlines()]
    chosen = [f for f in faults if any(fnmatch.filter([f.name, f.pipeline], pattern) for pattern in patterns)]
    if not chosen:
        sys.exit(f"no fault or pipeline matches {' '.join(patterns)}; see {PLANTED} --list-faults")
    return chosen


def detect(fault: Fault, seed: int, seconds: float, flags: Command = ()) -> Detection:
    subject = ["--fault", fault.name, f"-passes={fault.pipeline}"]
    summary = fuzz(PLANTED, [*subject, "--seed", seed, "--max-findings", 1, *flags], seconds).summary()
    if not summary["findings"]:
        return Detection(math.inf, math.inf)
    return Detection(summary["first_fault_seconds"], summary["first_fault_case"] + 1)


def add_options(parser: argparse.ArgumentParser, seconds: int) -> None:
    parser.add_argument(
        "--faults", nargs="+", default=["*"], metavar="GLOB", help="match a fault's name or its pipeline"
    )
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3], metavar="N", help="random seeds")
    parser.add_argument("--time", type=float, default=seconds, metavar="SECONDS", help="CPU time for each run")
    parser.add_argument("-j", "--jobs", type=int, default=1)


def figure(value: float, digits: int) -> str:
    return "missed" if math.isinf(value) else f"{value:.{digits}f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, seconds=60)
    options = parser.parse_args()
    faults = planted_faults(options.faults)
    table = Table("Time to detection", "fault", "found", "median (s)", "worst (s)", "median cases", first_width=48)
    everything: list[float] = []
    with ThreadPoolExecutor(options.jobs) as pool:
        rows = pool.map(lambda fault: [detect(fault, seed, options.time) for seed in options.seeds], faults)
        for fault, detections in zip(faults, rows):
            seconds = [detection.seconds for detection in detections]
            found = f"{sum(map(math.isfinite, seconds))}/{len(seconds)}"
            cases = statistics.median(detection.cases for detection in detections)
            times = [figure(statistics.median(seconds), 2), figure(max(seconds), 2)]
            table.row(fault.name, found, *times, figure(cases, 0))
            everything += seconds
    share, median = statistics.mean(map(math.isfinite, everything)), statistics.median(everything)
    found_claim = f"{share:.1%} of {len(everything)} runs found their fault within {options.time:g} s"
    results = [
        target(share >= MIN_FOUND_SHARE, f"{found_claim}; the target is {MIN_FOUND_SHARE:.0%}"),
        target(median < MAX_MEDIAN_SECONDS, f"median {median:.2f} s; the target is {MAX_MEDIAN_SECONDS} s"),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
