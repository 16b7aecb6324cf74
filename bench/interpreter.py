"""`passfuzz run` beside other interpreters, on the C programs in kernels/."""

import argparse
import statistics
from pathlib import Path

from csmith_programs import UNOPTIMISED_IR
from measure import BUILD, PASSFUZZ, ROOT, TURNS, Command, Table, attempt, llvm, run, target

MIN_MEAN_SPEEDUP = 30
MIN_SPEEDUP = 15
KERNELS = ROOT / "bench" / "kernels"


def compile_kernel(source: Path, *flags: str) -> Path:
    """Only to SSA form: after more passes there would be instructions that lli cannot interpret."""
    module = BUILD / "bench" / f"{source.stem}{''.join(flags)}.ll"
    run([llvm("clang"), *UNOPTIMISED_IR, "-ffp-contract=off", *flags, source, "-o", module])
    run([llvm("opt"), "-S", "-passes=sroa,early-cse,simplifycfg", module, "-o", module])
    return module


def native_status(module: Path) -> int:
    run([llvm("clang"), "-w", module, "-o", module.with_suffix("")])
    return attempt([module.with_suffix("")]).status


def section(options: argparse.Namespace) -> bool:
    interpreters: dict[str, Command] = {"passfuzz": [PASSFUZZ, "run"], "lli": [llvm("lli"), "-force-interpreter"]}
    if options.llubi:
        interpreters["llubi"] = [options.llubi]
    empty = BUILD / "bench" / "empty.ll"
    empty.write_text("define i32 @main() {\n  ret i32 0\n}\n")
    table = Table("The interpreter", "kernel", *(f"{name} (ms)" for name in interpreters), "lli / passfuzz")
    speedups = []
    for source in sorted(KERNELS.glob("*.c")):
        module = compile_kernel(source)
        expected = [native_status(module)]
        seconds = dict.fromkeys(interpreters, 0.0)
        for _ in range(TURNS):
            for name, command in interpreters.items():
                spent = run([*command, module], expected).cpu_seconds
                seconds[name] += (spent - run([*command, empty]).cpu_seconds) / TURNS
        speedups.append(seconds["lli"] / seconds["passfuzz"])
        table.row(source.stem, *(f"{time * 1000:.0f}" for time in seconds.values()), f"{speedups[-1]:.1f}")
    mean = statistics.geometric_mean(speedups)
    return all(
        [
            target(mean >= MIN_MEAN_SPEEDUP, f"{mean:.1f} times lli, as a geometric mean; the target is {MIN_MEAN_SPEEDUP}"),
            target(min(speedups) >= MIN_SPEEDUP, f"{min(speedups):.1f} times on the slowest kernel; the target is {MIN_SPEEDUP}"),
        ]
    )
