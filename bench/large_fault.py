"""`passfuzz reduce` on a module of 50,000 instructions with one miscompiled function, and on one ten times that."""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import dataclass

from faults import PLANTED
from measure import Table, family_cpu_seconds, target
from scaling import module

SIZES = 50_000, 500_000
FAULT, GUILTY = "sccp_range_ignores_wrapping", "pf-sccp"
PIPELINE = f"sroa,early-cse,simplifycfg,{GUILTY},gvn,dse,adce"
MAX_BLAME_SECONDS, MAX_SECONDS, MAX_BYTES = 30, 120, 2 << 30
# For ten times the size, with room for the processor's caches.
MAX_GROWTH = 15


@dataclass
class Reduction:
    blame_seconds: float
    seconds: float
    peak_bytes: int
    instructions: int


def reduce(instructions: int) -> Reduction:
    path = module("one-fault", instructions)
    command = [str(PLANTED), "reduce", "--json", "--fault", FAULT, f"-passes={PIPELINE}", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout and process.stderr
        is_blamed = any(line.startswith(f"{GUILTY} is at fault") for line in process.stderr)
        blame_seconds = family_cpu_seconds(process.pid)
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    if not is_blamed:
        sys.exit(f"{' '.join(command)}\ndid not blame {GUILTY}: {output}")
    seconds = usage.ru_utime + usage.ru_stime
    return Reduction(blame_seconds, seconds, usage.ru_maxrss * 1024, json.loads(output)["instructions"])


def section(_: argparse.Namespace) -> bool:
    table = Table("A fault in a large module", "instructions", "blamed (s)", "reduced (s)", "MiB", "left")
    small, large = results = [reduce(size) for size in SIZES]
    for size, each in zip(SIZES, results, strict=True):
        table.row(size, f"{each.blame_seconds:.1f}", f"{each.seconds:.1f}", each.peak_bytes >> 20, each.instructions)
    is_quick = small.blame_seconds <= MAX_BLAME_SECONDS and small.seconds <= MAX_SECONDS and small.peak_bytes < MAX_BYTES
    growth = max(large.seconds / small.seconds, large.peak_bytes / small.peak_bytes)
    return all(
        [
            target(is_quick, f"blamed in {MAX_BLAME_SECONDS} s and reduced in {MAX_SECONDS} s, in {MAX_BYTES >> 30} GiB"),
            target(growth <= MAX_GROWTH, f"{growth:.1f} times the time or memory for 10 times the size; at most {MAX_GROWTH}"),
        ]
    )
