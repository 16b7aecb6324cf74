"""Checked cases per CPU-second on upstream sccp, beside the other ways to test a pass.

Every case of a peer counts, whether or not the pass changed it or its run was defined. Ours count only when
they are `checked`.
"""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from csmith_programs import CSMITH, CSMITH_FLAGS
from interpreter import KERNELS, compile_kernel, native_status
from measure import BUILD, PASSFUZZ, TIME_PASS, Table, attempt, fuzz, llvm, run, target

PIPELINE = "sccp"
MIN_INSTRUCTIONS = 40
MIN_TIMES_SUBPROCESS_LOOP = 300
FUZZ_MUTATE_CASES = 10_000
SUBPROCESS_LOOP = "opt, lli, lli"
CRASH_ONLY = "FuzzMutate, crashes only"


@dataclass
class Rate:
    per_second: float
    instructions: float | None = None  # the mean size of a case


def loop(seconds: float, run_case: Callable[[int], float]) -> float:
    """Cases per CPU-second, where `run_case` takes a case's number and returns its CPU time."""
    cases, spent = 0, 0.0
    while spent < seconds:
        cases += 1
        spent += run_case(cases)
    return cases / spent


def passfuzz_rate(seconds: int) -> Rate:
    """The whole command counts, with its start and the reduction of what it finds."""
    result = fuzz(PASSFUZZ, [f"-passes={PIPELINE}", "--seed", 1, "--min-size", MIN_INSTRUCTIONS], seconds)
    return Rate(result.summary()["checked"] / result.cpu_seconds, result.summary()["mean_instructions"])


def subprocess_rate(work: Path, seconds: int, *lli_flags: str) -> Rate:
    before, after = compile_kernel(KERNELS / "arithmetic.c", "-DONE_ROUND"), work / "after.bc"
    expected = [native_status(before)]

    def run_case(_: int) -> float:
        spent = run([llvm("opt"), f"-passes={PIPELINE}", before, "-o", after]).cpu_seconds
        return spent + sum(run([llvm("lli"), *lli_flags, m], expected).cpu_seconds for m in (before, after))

    return Rate(loop(seconds, run_case), run([TIME_PASS, PIPELINE, before]).summary()["before"])


def fuzz_mutate_rate() -> Rate:
    plugin = BUILD / "bench" / "fuzz-mutate.so"
    pipeline = f"fuzz-mutate-loop<{FUZZ_MUTATE_CASES};{PIPELINE}>"
    result = run([llvm("opt"), f"-load-pass-plugin={plugin}", f"-passes={pipeline}", "-disable-output"])
    return Rate(FUZZ_MUTATE_CASES / result.cpu_seconds, result.summary()["mean_instructions"])


def csmith_rate(work: Path, seconds: int) -> Rate:
    def run_case(seed: int) -> float:
        spent = run([*CSMITH, "--seed", seed, "--output", "program.c"], cwd=work).cpu_seconds
        for level in ("-O0", "-O2"):
            spent += run([llvm("clang"), *CSMITH_FLAGS, level, "program.c"], cwd=work).cpu_seconds
            program = attempt([work / "a.out"], cpu_limit_seconds=1)
            spent += program.cpu_seconds
            if program.status != 0:
                break
        return spent

    return Rate(loop(seconds, run_case))


def alive_rate(work: Path, seconds: int, alive_tv: str) -> Rate:
    """On our generator's modules, without the time to make and transform them."""
    before, after = work / "before.ll", work / "after.ll"

    def run_case(seed: int) -> float:
        before.write_text(run([PASSFUZZ, "gen", "--seed", seed, "--min-size", MIN_INSTRUCTIONS]).output)
        run([llvm("opt"), "-S", f"-passes={PIPELINE}", before, "-o", after])
        return attempt([alive_tv, before, after], cpu_limit_seconds=seconds).cpu_seconds

    return Rate(loop(seconds, run_case))


def measure_rates(work: Path, options: argparse.Namespace) -> dict[str, Rate]:
    rates = {
        "passfuzz fuzz": passfuzz_rate(4 * options.time),
        CRASH_ONLY: fuzz_mutate_rate(),
        SUBPROCESS_LOOP: subprocess_rate(work, options.time),
        "the same, lli interpreting": subprocess_rate(work, options.time, "-force-interpreter"),
        "Csmith, clang twice, run": csmith_rate(work, options.time),
    }
    if options.alive_tv:
        rates["alive-tv"] = alive_rate(work, options.time, options.alive_tv)
    return rates


def section(options: argparse.Namespace) -> bool:
    columns = ["cases per CPU-second", "instructions", "passfuzz / this"]
    table = Table(f"Throughput on {PIPELINE}", "method", *columns, first_width=26)
    with tempfile.TemporaryDirectory() as work:
        rates = measure_rates(Path(work), options)
    ours = rates["passfuzz fuzz"]
    times = {name: ours.per_second / rate.per_second for name, rate in rates.items()}
    for name, rate in rates.items():
        size = f"{rate.instructions:.0f}" if rate.instructions else "-"
        table.row(name, f"{rate.per_second:.1f}", size, f"{times[name]:.2f}")
    return all(
        [
            target((ours.instructions or 0) >= MIN_INSTRUCTIONS, f"{MIN_INSTRUCTIONS} or more instructions"),
            target(
                times[SUBPROCESS_LOOP] >= MIN_TIMES_SUBPROCESS_LOOP,
                f"{times[SUBPROCESS_LOOP]:.0f} times the subprocess loop; the target is {MIN_TIMES_SUBPROCESS_LOOP}",
            ),
            target(times[CRASH_ONLY] > 1, f"{times[CRASH_ONLY]:.2f} times the crash-only baseline; the target is 1"),
        ]
    )
