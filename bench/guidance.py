#!/usr/bin/env python3
"""Compares coverage-guided with blind fuzzing on equal CPU time: in findings upstream, and on planted faults."""

import argparse
import math
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor

import faults
from measure import PASSFUZZ, Table, fuzz

GUIDES = ["blind", "coverage"]
UPSTREAM = ["mergefunc", "ipsccp", "simplifycfg", "instcombine", "gvn", "licm", "indvars", "sroa"]


def campaign(pipeline: str, guide: str, seed: int, seconds: float) -> tuple[float, float, float]:
    """The distinct findings, the checked cases and the CPU time of one run."""
    result = fuzz(PASSFUZZ, [f"-passes={pipeline}", "--guide", guide, "--seed", seed], seconds)
    return result.summary()["findings"], result.summary()["checked"], result.cpu_seconds


def compare_upstream(options: argparse.Namespace, pool: ThreadPoolExecutor) -> None:
    table = Table("Upstream passes, mean of the seeds", "pipeline, guide", "findings", "checked cases", "CPU (s)")
    totals = dict.fromkeys(GUIDES, 0.0)
    for pipeline in options.pipelines:
        for guide in GUIDES:
            runs = pool.map(lambda seed: campaign(pipeline, guide, seed, options.time), options.seeds)
            findings, checked, seconds = (statistics.fmean(column) for column in zip(*runs))
            table.row(f"{pipeline}, {guide}", f"{findings:.1f}", f"{checked:.0f}", f"{seconds:.1f}")
            totals[guide] += findings
    print("\nFindings in all:", ", ".join(f"{total:.1f} {guide}" for guide, total in totals.items()))


def compare_planted(options: argparse.Namespace, pool: ThreadPoolExecutor) -> None:
    table = Table("Planted faults", "guide", "runs", "found", "median (s)", "mean (s), a miss as the limit")
    trials = [(fault, seed) for fault in faults.planted_faults(options.faults) for seed in options.seeds]
    for guide in GUIDES:
        detections = pool.map(lambda t: faults.detect(t[0], t[1], options.time, ["--guide", guide]), trials)
        seconds = [detection.seconds for detection in detections]
        median, mean = statistics.median(seconds), statistics.mean(min(time, options.time) for time in seconds)
        table.row(guide, len(seconds), sum(map(math.isfinite, seconds)), faults.figure(median, 2), f"{mean:.2f}")


SECTIONS = {"upstream": compare_upstream, "planted": compare_planted}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--pipelines", nargs="+", default=UPSTREAM, metavar="PIPELINE")
    faults.add_options(parser, seconds=30)
    options = parser.parse_args()
    with ThreadPoolExecutor(options.jobs) as pool:
        for name in options.sections:
            SECTIONS[name](options, pool)
    return 0


if __name__ == "__main__":
    sys.exit(main())
