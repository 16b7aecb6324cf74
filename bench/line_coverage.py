#!/usr/bin/env python3
"""Fuzzes each of our passes from no seeds, and reports which lines of passes/ that ran."""

import argparse
import os
import shutil
import sys

from measure import BUILD, ROOT, fuzz, llvm, own_passes, run, target

PROFILED = BUILD / "passfuzz-profiled"
WORK = BUILD / "coverage"
MIN_PERCENT = 90


def fuzz_pass(name: str, options: argparse.Namespace) -> None:
    # With %c the counters live in the file, so they include those of workers that are killed.
    os.environ["LLVM_PROFILE_FILE"] = f"{WORK}/{name}%c.profraw"
    summary = fuzz(PROFILED, [f"-passes={name}", "--seed", 1], options.time, WORK / name).summary()
    print(f"{name}: {summary['cases']} cases, {summary['findings']} findings", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time", type=int, default=10, metavar="SECONDS", help="CPU time for each pass")
    parser.add_argument("--passes", nargs="+", default=[], metavar="PASS", help="only these of our passes")
    options = parser.parse_args()
    shutil.rmtree(WORK, ignore_errors=True)
    for name in own_passes(options.passes):
        fuzz_pass(name, options)
    profile = WORK / "merged.profdata"
    run([llvm("llvm-profdata"), "merge", *WORK.glob("*.profraw"), "-o", profile])
    subject = [PROFILED, f"--instr-profile={profile}", ROOT / "passes"]
    print(run([llvm("llvm-cov"), "report", "--show-region-summary=0", "--show-branch-summary=0", *subject]).output)
    run([llvm("llvm-cov"), "show", f"--output-dir={WORK / 'html'}", "--format=html", *subject])
    print(f"Line by line: {WORK / 'html' / 'index.html'}")
    totals = run([llvm("llvm-cov"), "export", "--summary-only", *subject]).summary()["data"][0]["totals"]
    percent = totals["lines"]["percent"]
    return 0 if target(percent >= MIN_PERCENT, f"{percent:.1f}% of lines; the target is {MIN_PERCENT}%") else 1


if __name__ == "__main__":
    sys.exit(main())
