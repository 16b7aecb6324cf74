#!/usr/bin/env python3
"""Measures passfuzz beside its peers, in CPU time, and fails if a ratio misses its target."""

import argparse
import sys

import large_modules
import scaling

SECTIONS = {"passes": scaling.section}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--passes", nargs="+", default=[], metavar="PASS", help="only these of our passes")
    parser.add_argument("--shapes", nargs="+", choices=large_modules.SHAPES, help="only these large modules")
    options = parser.parse_args()
    return 0 if all([SECTIONS[name](options) for name in options.sections]) else 1


if __name__ == "__main__":
    sys.exit(main())
