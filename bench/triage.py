#!/usr/bin/env python3
"""Measures the way from a failure to a finding on planted faults: blame, reduction, duplicates and tests."""

import argparse
import itertools
import json
import os
import random
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from csmith_programs import programs
from faults import PLANTED, Fault, planted_faults
from measure import BUILD, PASSFUZZ, ROOT, Command, Run, Table, attempt, llvm, own_passes, run, target

MAX_MEDIAN_INSTRUCTIONS = 12
MAX_MEDIAN_SECONDS = 5
MAX_FINDINGS_OF_FIVE = 8
MIN_CSMITH_INSTRUCTIONS = 3000
MAX_CSMITH_REDUCED = 29
ANY_VERDICT = (0, 1, 3)


def switches(faults: Iterable[Fault]) -> list[str]:
    return [word for fault in faults for word in ("--fault", fault.name)]


def fuzz(faults: list[Fault], pipeline: str, out: Path, options: argparse.Namespace, *flags: object) -> Run:
    command: Command = [PLANTED, "fuzz", *switches(faults), f"-passes={pipeline}", "-o", out, "--json", "-j1"]
    return run([*command, "--seed", options.seed, "--guide", "blind", *flags], ANY_VERDICT)


def findings(out: Path) -> list[Any]:
    return [json.loads(line) for line in run([PASSFUZZ, "report", "--json", out]).output.splitlines()]


def shows(fault: Fault, finding: Any) -> bool:
    """Whether the finding fails with this fault alone, and not without it."""
    planted = attempt([PLANTED, "repro", *switches([fault]), finding["folder"]])
    return planted.status == 1 and attempt([PASSFUZZ, "repro", finding["folder"]]).status != 1


def first_finding(fault: Fault, pipeline: str, out: Path, options: argparse.Namespace) -> Any:
    for count in itertools.count(1):
        fuzz([fault], pipeline, out, options, "--cases", options.cases, "--max-findings", count)
        found = findings(out)
        own = [finding for finding in found if shows(fault, finding)]
        if own or len(found) < count:
            return own[0] if own else None


def faults_by_pass(options: argparse.Namespace) -> list[list[Fault]]:
    """The passes with the most faults come first, and the seed shuffles the faults of each."""
    by_pass: dict[str, list[Fault]] = {}
    for fault in planted_faults(options.faults):
        by_pass.setdefault(fault.pipeline, []).append(fault)
    for faults in by_pass.values():
        random.Random(options.seed).shuffle(faults)
    return sorted(by_pass.values(), key=len, reverse=True)


def one_for_each_pass(stem: Path, pipeline: str, options: argparse.Namespace) -> Iterator[tuple[Fault, Any]]:
    """From each pass, the first fault that fuzzing `pipeline` meets, with its finding."""
    for faults in faults_by_pass(options):
        for fault in faults:
            if finding := first_finding(fault, pipeline, Path(f"{stem}-{fault.name}"), options):
                yield fault, finding
                break


def blame(work: Path, options: argparse.Namespace) -> bool:
    """Each fault is fuzzed for inside a pipeline of all our passes, and its first failure is triaged again, timed."""
    pipeline = ",".join(name for name in own_passes() if "print" not in name)
    table = Table("Blame in a long pipeline", "fault", "blamed pass".rjust(20), "found", "reduced", "CPU (s)", first_width=44)
    right, sizes, seconds = 0, [], []
    for fault, first in itertools.islice(one_for_each_pass(work / "blame", pipeline, options), options.count):
        failure = Path(first["folder"]) / "before.ll"
        command = [PLANTED, "triage", *switches([fault]), f"-passes={pipeline}", "--json", "-o", work / "timed", failure]
        triage = run(command, (1,))
        shutil.rmtree(work / "timed")
        finding = triage.summary()["finding"]
        right += finding["pass"] in fault.pipeline.split(",")
        sizes.append(finding["instructions"])
        seconds.append(triage.cpu_seconds)
        table.row(fault.name, finding["pass"], finding["original_instructions"], sizes[-1], f"{seconds[-1]:.2f}")
    size, time = statistics.median(sizes), statistics.median(seconds)
    return all(
        [
            target(right == options.count, f"{right} of {options.count} faults were blamed on their pass"),
            target(size <= MAX_MEDIAN_INSTRUCTIONS, f"median {size:g} instructions; the target is {MAX_MEDIAN_INSTRUCTIONS}"),
            target(time < MAX_MEDIAN_SECONDS, f"median {time:.2f} s to a report; the target is {MAX_MEDIAN_SECONDS} s"),
        ]
    )


def five(work: Path, options: argparse.Namespace) -> bool:
    """A finding counts for each fault that shows it when switched on alone."""
    pipeline = ",".join(faults[0].pipeline for faults in faults_by_pass(options)[:5])
    faults = [fault for fault, _ in itertools.islice(one_for_each_pass(work / "first", pipeline, options), 5)]
    campaign = fuzz(faults, pipeline, work / "five", options, "--cases", options.five_cases)
    found = findings(work / "five")
    table = Table("Five faults at once", "fault", "findings", "hits", first_width=44)
    reported = 0
    for fault in faults:
        own = [finding for finding in found if shows(fault, finding)]
        reported += bool(own)
        table.row(fault.name, len(own), sum(finding["hits"] for finding in own))
    cases = campaign.summary()["cases"]
    clean = fuzz([], pipeline, work / "none", options, "--cases", cases)
    print(f"\n{cases} cases took {campaign.cpu_seconds:.1f} s, and {clean.cpu_seconds:.1f} s with the faults off")
    more = fuzz(faults, pipeline, work / "five", options, "--cases", 2 * cases)
    print(f"As many again took {more.cpu_seconds:.1f} s, and the findings grew to {more.summary()['findings']}")
    claim = f"{reported} of 5 faults in {len(found)} findings; the target is all in at most {MAX_FINDINGS_OF_FIVE}"
    return target(reported == 5 and len(found) <= MAX_FINDINGS_OF_FIVE, claim)


def signatures(work: Path, options: argparse.Namespace) -> bool:
    """Each fault alone: how many findings it makes, and whether another fault of its pass makes the same ones."""
    ids: dict[str, set[str]] = {}
    for fault in planted_faults(options.faults):
        fuzz([fault], fault.pipeline, work / f"alone-{fault.name}", options, "--cases", options.cases)
        ids[fault.name] = {finding["id"] for finding in findings(work / f"alone-{fault.name}")}
    met = {name: own for name, own in ids.items() if own}
    table = Table("Findings of each fault", "fault", "findings", "its own", first_width=44)
    apart = 0
    for name, own in met.items():
        only = own.difference(*(others for other, others in met.items() if other != name))
        apart += bool(only)
        table.row(name, len(own), len(only))
    counts = [len(own) for own in met.values()]
    print(f"\n{len(met)} faults met: median {statistics.median(counts):g} findings, mean {statistics.mean(counts):.2f};")
    print(f"{apart} have a finding that no other fault makes")
    return True


def miscompiled_programs(options: argparse.Namespace) -> Iterable[tuple[Fault, str, Path]]:
    candidates = programs(options.cache, 40)
    for fault in planted_faults(options.faults):
        pipeline = f"pf-sroa,{fault.pipeline}"
        for program in candidates:
            command: Command = [PLANTED, "check", *switches([fault]), f"-passes={pipeline}", "--json", program]
            if not changes_output(fault, pipeline, program):
                continue
            result = run(command, ANY_VERDICT).summary()
            if result["verdict"] == "miscompile" and result["instructions"] >= MIN_CSMITH_INSTRUCTIONS:
                yield fault, pipeline, program
                break


def changes_output(fault: Fault, pipeline: str, program: Path) -> bool:
    """A cheap sieve: most faults do nothing to most programs."""
    if program.read_text().count("\n  ") < MIN_CSMITH_INSTRUCTIONS:
        return False
    command: Command = [PLANTED, "opt", "-S", f"-passes={pipeline}", program]
    return attempt([*command, *switches([fault])]).output != attempt(command).output


def csmith(work: Path, options: argparse.Namespace) -> bool:
    """The first faults that miscompile a large Csmith program."""
    table = Table("Csmith programs", "fault", "seed", "found", "reduced", "CPU (s)", first_width=44)
    sizes = []
    for fault, pipeline, program in miscompiled_programs(options):
        out = work / f"csmith-{fault.name}"
        triage = run([PLANTED, "triage", *switches([fault]), f"-passes={pipeline}", "--json", "-o", out, program], (1,))
        finding = triage.summary()["finding"]
        sizes.append(finding["instructions"])
        table.row(fault.name, program.stem, finding["original_instructions"], sizes[-1], f"{triage.cpu_seconds:.0f}")
        if len(sizes) == 3:
            break
    return target(bool(sizes) and max(sizes) <= MAX_CSMITH_REDUCED, f"{sizes} instructions are left; the target is under 30")


def count_passing(tests: Path, first_in_path: Path) -> int:
    path = os.pathsep.join([str(first_in_path), str(BUILD), os.environ["PATH"]])
    log = subprocess.run([llvm("lit"), "-j1", tests], env={**os.environ, "PATH": path}, capture_output=True, text=True, check=False)
    return sum(line.startswith("PASS: ") for line in log.stdout.splitlines())


def lit(work: Path, options: argparse.Namespace) -> bool:
    """Every test.ll of the sections before, unchanged. The correct subject is the same program with its faults off."""
    del options
    tests, correct = work / "lit", work / "correct"
    tests.mkdir(exist_ok=True)
    correct.mkdir(exist_ok=True)
    shutil.copy(ROOT / "tests" / "crashes" / "Inputs" / "lit.cfg.in", tests / "lit.cfg")
    found = sorted(work.glob("*/findings/*/test.ll"))
    for test in found:
        shutil.copy(test, tests / f"{test.parents[2].name}-{test.parent.name}.ll")
    drop_faults = 'while [ "$1" = --fault ]; do shift 2; done'
    (correct / PLANTED.name).write_text(f'#!/bin/sh\nshift\n{drop_faults}\nexec {shlex.quote(str(PLANTED))} check "$@"\n')
    (correct / PLANTED.name).chmod(0o755)
    failing, passing = len(found) - count_passing(tests, BUILD), count_passing(tests, correct)
    claim = f"of {len(found)} tests, {failing} fail with their fault and {passing} pass without it"
    return target(0 < len(found) == failing == passing, claim)


def peer(work: Path, options: argparse.Namespace) -> bool:
    """llvm-reduce on the findings of `blame`, from the module as found and from our result, with `check` as its test."""
    del options
    table = Table("Beside llvm-reduce", "fault", "ours", "theirs", "their CPU (s)", "ours, then theirs", first_width=44)
    for out in sorted(work.glob("blame-*")):
        for finding in findings(out):

            def check(pipeline: str, finding: Any = finding) -> list[str]:
                return [str(PLANTED), "check", *finding["program_options"], f"-passes={pipeline}", "--json"]

            cells: list[object] = []
            for start, pipeline in ("before.ll", finding["original_pipeline"]), ("reduced.ll", finding["pipeline"]):
                script, result = work / "interesting", work / "theirs.ll"
                script.write_text(f'#!/bin/sh\n{shlex.join(check(pipeline))} "$1" | grep -q \'"{finding["verdict"]}"\'\n')
                script.chmod(0o755)
                theirs = run([llvm("llvm-reduce"), "--test", script, "-o", result, Path(finding["folder"]) / start])
                cells += [run([*check(pipeline), result], (1,)).summary()["instructions"], f"{theirs.cpu_seconds:.0f}"]
            table.row(out.name.removeprefix("blame-"), finding["instructions"], *cells[:3])
    return True


SECTIONS: dict[str, Callable[[Path, argparse.Namespace], bool]] = {
    section.__name__: section for section in (blame, five, signatures, csmith, lit, peer)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, default=["blame", "five", "csmith", "lit"])
    parser.add_argument("--faults", nargs="+", default=["*"], metavar="GLOB", help="match a fault's name or pipeline")
    parser.add_argument("--seed", type=int, default=1, help="of the campaigns, and of the choice of faults")
    parser.add_argument("--count", type=int, default=10, help="faults to blame")
    parser.add_argument("--five-cases", type=int, default=20000, metavar="N", help="of the campaign with five faults")
    parser.add_argument("--cases", type=int, default=3000, help="in which a fault alone must be met")
    parser.add_argument("--cache", type=Path, default=BUILD / "csmith", help="of Csmith programs")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work here, and keep the findings")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = (options.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        results = [SECTIONS[name](work, options) for name in options.sections]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
