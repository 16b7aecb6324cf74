#!/usr/bin/env python3
"""Checks the interpreter and our passes on Csmith programs, against native execution and upstream.

run        `passfuzz run` prints the native checksum, before and after each of --pipelines
check      `passfuzz check` finds no fault in each of our passes
removal    our passes remove at least 90% as many instructions as their counterparts
pipeline   all our passes in a row keep the checksum, natively and in the interpreter
"""

import argparse
import collections
import json
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from csmith_programs import programs
from measure import BUILD, PASSFUZZ, TIME_PASS, Run, Table, attempt, llvm, own_passes, run, target

REMOVERS = ["pf-sccp", "pf-ipsccp", "pf-dce", "pf-sroa", "pf-mergefunc"]
MIN_REMOVED_SHARE = 0.9
CPU_LIMIT_SECONDS = 60


def interpret(module: Path) -> Run:
    return attempt([PASSFUZZ, "run", module], CPU_LIMIT_SECONDS)


def run_natively(module: Path) -> Run:
    binary = module.with_suffix("")
    built = attempt([llvm("clang"), "-w", "-O0", module, "-o", binary])
    return attempt([binary], CPU_LIMIT_SECONDS) if built.status == 0 else built


def keeps_checksum(program: Path, pipeline: str, execute: Callable[[Path], Run]) -> bool:
    with tempfile.TemporaryDirectory() as work:
        module = Path(work) / "module.bc"
        result = attempt([PASSFUZZ, "opt", f"-passes={pipeline}", program, "-o", module], CPU_LIMIT_SECONDS)
        if result.status == 0:
            result = execute(module)
    kept = result.status == 0 and result.output == program.with_suffix(".out").read_text()
    if not kept:
        print(f"{program}: status {result.status}: {(result.errors or result.output).strip()[:500]}")
    return kept


def all_keep_checksum(options: argparse.Namespace, pipeline: str, execute: Callable[[Path], Run]) -> bool:
    with ThreadPoolExecutor(options.jobs) as pool:
        kept = list(pool.map(lambda program: keeps_checksum(program, pipeline, execute), options.programs))
    how = "in the interpreter" if execute is interpret else "natively"
    return target(all(kept), f"{sum(kept)} of {len(kept)} checksums {how} after {pipeline}")


def section_run(options: argparse.Namespace) -> bool:
    return all([all_keep_checksum(options, pipeline, interpret) for pipeline in options.pipelines])


def section_pipeline(options: argparse.Namespace) -> bool:
    pipeline = ",".join(name for name in own_passes(options.passes) if not name.startswith("pf-print-"))
    return all([all_keep_checksum(options, pipeline, execute) for execute in (run_natively, interpret)])


def section_check(options: argparse.Namespace) -> bool:
    table = Table("passfuzz check", "pass", "agrees", "unchanged", "inconclusive", "faults")
    faults = []
    for name in own_passes(options.passes):
        command = [PASSFUZZ, "check", "--json", f"-j{options.jobs}", f"-passes={name}", *options.programs]
        results = [json.loads(line) for line in run(command, statuses=(0, 1, 3)).output.splitlines()]
        counts = collections.Counter(result["verdict"] for result in results)
        harmless = {verdict: counts[verdict] for verdict in ("agrees", "unchanged", "inconclusive")}
        table.row(name, *harmless.values(), len(results) - sum(harmless.values()))
        faults += [f"{name} on {r['file']}: {r['reason']}" for r in results if r["verdict"] not in harmless]
    print(*faults, sep="\n")
    return target(not faults, "no fault in any pass")


def removed(options: argparse.Namespace, pipeline: str) -> int:
    with ThreadPoolExecutor(options.jobs) as pool:
        runs = pool.map(lambda program: run([TIME_PASS, pipeline, program]), options.programs)
        return sum(sizes["before"] - sizes["after"] for sizes in map(Run.summary, runs))


def section_removal(options: argparse.Namespace) -> bool:
    table = Table("Instructions removed", "pass, input", "ours", "upstream", "share")
    met = True
    # Few values are constant or dead while all variables still live in memory, so both forms are measured.
    for name, upstream in own_passes(options.passes or REMOVERS).items():
        for form, prefix in [("as compiled", ""), ("after mem2reg", "mem2reg,")] if upstream else []:
            baseline = removed(options, f"{prefix}verify")
            ours, theirs = (removed(options, f"{prefix}{pipeline}") - baseline for pipeline in (name, upstream))
            table.row(f"{name}, {form}", ours, theirs, f"{ours / theirs:.0%}" if theirs > 0 else "-")
            met &= ours >= min(theirs, theirs * MIN_REMOVED_SHARE)
    return target(met, f"each pass removes at least {MIN_REMOVED_SHARE:.0%} of what its counterpart removes")


SECTIONS = {"run": section_run, "check": section_check, "removal": section_removal, "pipeline": section_pipeline}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--count", type=int, default=200, help="how many programs")
    parser.add_argument("--cache", type=Path, default=BUILD / "csmith", help="where the programs are kept")
    parser.add_argument("--passes", nargs="+", default=[], metavar="PASS", help="only these of our passes")
    parser.add_argument("--pipelines", nargs="+", default=["verify", "default<O2>", "default<O3>"])
    parser.add_argument("-j", "--jobs", type=int, default=1)
    options = parser.parse_args()
    options.programs = programs(options.cache, options.count)
    return 0 if all([SECTIONS[name](options) for name in options.sections]) else 1


if __name__ == "__main__":
    sys.exit(main())
