"""Cases of a code generator per CPU-second, and the share of that time that LLVM takes."""

import argparse

from measure import BUILD, Table, run, target

TRIPLES = ["x86_64-linux-gnu", "aarch64-linux-gnu", "riscv64-linux-gnu"]
CASES = 1500
LEAST_RATE = 150
LEAST_LLVM_SHARE = 0.75


def section(_: argparse.Namespace) -> bool:
    table = Table("Code generators at -O2", "target", "checked", "instructions", "checked per CPU-second", "in LLVM")
    rates, shares = [], []
    for triple in TRIPLES:
        tally = run([BUILD / "bench" / "time-codegen", triple, CASES]).summary()
        rates.append(tally["checked"] / tally["seconds"])
        shares.append(tally["llvm_seconds"] / tally["seconds"])
        size = tally["instructions"] / CASES
        table.row(triple, f"{tally['checked'] / CASES:.0%}", f"{size:.0f}", f"{rates[-1]:.0f}", f"{shares[-1]:.0%}")
    is_fast = target(min(rates) >= LEAST_RATE, f"{LEAST_RATE} checked cases per CPU-second on each target")
    return target(min(shares) >= LEAST_LLVM_SHARE, f"{LEAST_LLVM_SHARE:.0%} of that time in LLVM") and is_fast
