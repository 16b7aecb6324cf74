#!/usr/bin/env python3
"""Compares coverage-guided with blind fuzzing on equal CPU time: in findings upstream, and on planted faults."""

import argparse
import math
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import faults
from measure import PASSFUZZ, Table, fuzz

GUIDES = ["blind", "coverage"]
UPSTREAM = (
    "ipsccp mergefunc simplifycfg licm indvars codegenprepare inline sroa instcombine gvn memcpyopt jump-threading "
    "vector-combine slp-vectorizer"
).split()


def campaign(pipeline: str, guide: str, seed: int, options: argparse.Namespace) -> tuple[float, float, float]:
    """The distinct findings, the checked cases and the CPU time of one run."""
    out = options.keep and options.keep / f"{guide}-{seed}" / pipeline
    result = fuzz(PASSFUZZ, [f"-passes={pipeline}", "--guide", guide, "--seed", seed], options.time, out)
    return result.summary()["findings"], result.summary()["checked"], result.cpu_seconds


def compare_upstream(options: argparse.Namespace, pool: ThreadPoolExecutor) -> None:
    table = Table("Upstream passes, mean of the seeds", "pipeline, guide", "findings", "checked cases", "CPU (s)")
    totals = dict.fromkeys(GUIDES, 0.0)
    for pipeline in options.pipelines:
        for guide in GUIDES:
            runs = pool.map(lambda seed: campaign(pipeline, guide, seed, options), options.seeds)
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
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the campaigns on upstream in this new folder")
    faults.add_options(parser, seconds=30)
    options = parser.parse_args()
    with ThreadPoolExecutor(options.jobs) as pool:
        for name in options.sections:
            SECTIONS[name](options, pool)
    return 0


if __name__ == "__main__":
    sys.exit(main())
