"""Checked cases per CPU-second on upstream sccp, beside the other ways to test a pass.

Every case of a peer counts, whether or not the pass changed it or its run was defined. Ours count only when
they are `checked`.
"""

import argparse
import itertools
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from csmith_programs import CSMITH, CSMITH_FLAGS
from interpreter import KERNELS, compile_kernel, native_status
from measure import BUILD, PASSFUZZ, TIME_PASS, TURNS, Table, attempt, fuzz, llvm, run, target

PIPELINE = "sccp"
MIN_INSTRUCTIONS = 40
MIN_TIMES_CRASH_ONLY = 2
FUZZ_MUTATE_CASES = 5_000
ALIVE_LIMIT_SECONDS = 5
OURS = "passfuzz fuzz"
CRASH_ONLY = "FuzzMutate, crashes only"


@dataclass
class Tally:
    cases: int
    seconds: float
    instructions: float | None = None  # the mean size of a case


Turn = Callable[[], Tally]


def loop(seconds: float, run_case: Callable[[int], float], instructions: float | None = None) -> Turn:
    """`run_case` takes a case's number and returns its CPU time. Each turn goes on from the last."""
    numbers = itertools.count(1)

    def turn() -> Tally:
        tally = Tally(0, 0, instructions)
        while tally.seconds < seconds:
            tally.cases += 1
            tally.seconds += run_case(next(numbers))
        return tally

    return turn


def passfuzz_turn(work: Path, seconds: float) -> Tally:
    """Each turn resumes one campaign. The whole command counts, with its start and its reductions."""
    flags = [f"-passes={PIPELINE}", "--seed", 1, "--min-size", MIN_INSTRUCTIONS]
    result = fuzz(PASSFUZZ, flags, seconds, work / "campaign")
    counts = result.summary()["this_run"]
    return Tally(counts["checked"], result.cpu_seconds, counts["mean_instructions"])


def fuzz_mutate_turn() -> Tally:
    plugin = BUILD / "bench" / "fuzz-mutate.so"
    pipeline = f"fuzz-mutate-loop<{FUZZ_MUTATE_CASES};{PIPELINE}>"
    result = run([llvm("opt"), f"-load-pass-plugin={plugin}", f"-passes={pipeline}", "-disable-output"])
    return Tally(FUZZ_MUTATE_CASES, result.cpu_seconds, result.summary()["mean_instructions"])


def subprocess_loop(work: Path, seconds: float, *lli_flags: str) -> Turn:
    before, after = compile_kernel(KERNELS / "arithmetic.c", "-DONE_ROUND"), work / "after.bc"
    expected = [native_status(before)]

    def run_case(_: int) -> float:
        spent = run([llvm("opt"), f"-passes={PIPELINE}", before, "-o", after]).cpu_seconds
        return spent + sum(run([llvm("lli"), *lli_flags, m], expected).cpu_seconds for m in (before, after))

    return loop(seconds, run_case, run([TIME_PASS, PIPELINE, before]).summary()["before"])


def csmith_loop(work: Path, seconds: float) -> Turn:
    def run_case(seed: int) -> float:
        spent = run([*CSMITH, "--seed", seed, "--output", "program.c"], cwd=work).cpu_seconds
        for level in ("-O0", "-O2"):
            spent += run([llvm("clang"), *CSMITH_FLAGS, level, "program.c"], cwd=work).cpu_seconds
            program = attempt([work / "a.out"], cpu_limit_seconds=1)
            spent += program.cpu_seconds
            if program.status != 0:
                break
        return spent

    return loop(seconds, run_case)


def alive_loop(work: Path, seconds: float, alive_tv: str) -> Turn:
    """On our generator's modules, without the time to make and transform them."""
    before, after = work / "before.ll", work / "after.ll"

    def run_case(seed: int) -> float:
        before.write_text(run([PASSFUZZ, "gen", "--seed", seed, "--min-size", MIN_INSTRUCTIONS]).output)
        run([llvm("opt"), "-S", f"-passes={PIPELINE}", before, "-o", after])
        return attempt([alive_tv, before, after], cpu_limit_seconds=ALIVE_LIMIT_SECONDS).cpu_seconds

    return loop(seconds, run_case)


def measure(work: Path, options: argparse.Namespace) -> dict[str, Tally]:
    seconds = options.time / TURNS
    methods: dict[str, Turn] = {
        OURS: lambda: passfuzz_turn(work, 4 * seconds),
        CRASH_ONLY: fuzz_mutate_turn,
        "opt, lli, lli": subprocess_loop(work, seconds),
        "the same, lli interpreting": subprocess_loop(work, seconds, "-force-interpreter"),
        "Csmith, clang twice, run": csmith_loop(work, seconds),
    }
    if options.alive_tv:
        methods["alive-tv"] = alive_loop(work, seconds, options.alive_tv)
    totals = {name: Tally(0, 0) for name in methods}
    for _ in range(TURNS):
        for name, turn in methods.items():
            tally, total = turn(), totals[name]
            total.cases += tally.cases
            total.seconds += tally.seconds
            if tally.instructions:
                total.instructions = (total.instructions or 0) + tally.instructions / TURNS
    return totals


def section(options: argparse.Namespace) -> bool:
    columns = ["cases per CPU-second", "instructions", "passfuzz / this"]
    table = Table(f"Throughput on {PIPELINE}", "method", *columns, first_width=26)
    with tempfile.TemporaryDirectory() as work:
        totals = measure(Path(work), options)
    ours = totals[OURS]
    rates = {name: total.cases / total.seconds for name, total in totals.items()}
    times = {name: rates[OURS] / rate for name, rate in rates.items()}
    for name, total in totals.items():
        size = f"{total.instructions:.0f}" if total.instructions else "-"
        table.row(name, f"{rates[name]:.1f}", size, f"{times[name]:.2f}")
    return all(
        [
            target((ours.instructions or 0) >= MIN_INSTRUCTIONS, f"{MIN_INSTRUCTIONS} or more instructions"),
            target(
                times[CRASH_ONLY] >= MIN_TIMES_CRASH_ONLY,
                f"{times[CRASH_ONLY]:.2f} times the crash-only baseline; the target is {MIN_TIMES_CRASH_ONLY}",
            ),
        ]
    )
