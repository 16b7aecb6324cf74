#!/usr/bin/env python3
"""Measures passfuzz beside its peers, in CPU time, and fails if a ratio misses its target."""

import argparse
import shutil
import sys

import backends
import breakdown
import campaign
import interpreter
import judging
import large_fault
import large_modules
import scaling
import throughput

SECTIONS = {
    "interpreter": interpreter.section,
    "throughput": throughput.section,
    "breakdown": breakdown.section,
    "campaign": campaign.section,
    "judging": judging.section,
    "reduce": large_fault.section,
    "passes": scaling.section,
    "backends": backends.section,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--passes", nargs="+", default=[], metavar="PASS", help="only these of our passes")
    parser.add_argument("--shapes", nargs="+", choices=large_modules.SHAPES, help="only these large modules")
    parser.add_argument("--time", type=int, default=5, help="CPU-seconds for each peer's loop")
    parser.add_argument("--llubi", default=shutil.which("llubi"), metavar="PATH", help="add this peer")
    parser.add_argument("--alive-tv", default=shutil.which("alive-tv"), metavar="PATH", help="add this peer")
    options = parser.parse_args()
    return 0 if all([SECTIONS[name](options) for name in options.sections]) else 1


if __name__ == "__main__":
    sys.exit(main())
