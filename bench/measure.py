"""What all benchmarks share: where the tools are, running one for its CPU time, and printing tables.

Every figure is CPU time, of a command and the processes that it waited for. That keeps a ratio meaningful on
a machine that is also doing other work.
"""

import functools
import json
import os
import re
import resource
import select
import signal
import subprocess
import sys
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSFUZZ = BUILD / "passfuzz"
TIME_PASS = BUILD / "bench" / "time-pass"
OWN_PASS = re.compile(r"^  (pf-\S+) .*?(?:\[upstream: (.*)\])?$", re.MULTILINE)
POLL_SECONDS = 0.1
# Tools that are compared take this many turns each, so that a slow spell of a shared machine falls on all of them.
TURNS = 5

Command = Sequence[object]


@functools.cache
def llvm(tool: str) -> Path:
    config = os.environ.get("LLVM_CONFIG", "llvm-config-22")
    return Path(subprocess.check_output([config, "--bindir"], text=True).strip()) / tool


@dataclass
class Run:
    status: int  # negative for a signal
    output: str
    errors: str
    cpu_seconds: float
    peak_bytes: int  # of the largest process

    def summary(self) -> Any:
        """The last line of the output, as JSON."""
        return json.loads(self.output.splitlines()[-1])


def family_cpu_seconds(pid: int) -> float:
    """Of a process and its descendants, living or waited for."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return 0
    own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return own + sum(family_cpu_seconds(int(child)) for child in children)


def interrupt_after(pid: int, cpu_seconds: float) -> None:
    """Returns when the process has ended or has been told to."""
    with open(os.pidfd_open(pid), "rb") as ended:
        while not select.select([ended], [], [], POLL_SECONDS)[0]:
            if family_cpu_seconds(pid) >= cpu_seconds:
                os.kill(pid, signal.SIGINT)
                return


def attempt(command: Command, cpu_limit_seconds: int = 0, cwd: Path | None = None, budget_seconds: float = 0) -> Run:
    """Runs `command`, whatever becomes of it. The limit kills one process; the budget interrupts the family."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [str(word) for word in command], stdin=subprocess.DEVNULL, stdout=output, stderr=errors, cwd=cwd
        )
        if cpu_limit_seconds:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (cpu_limit_seconds, cpu_limit_seconds))
        if budget_seconds:
            interrupt_after(process.pid, budget_seconds)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        return Run(
            process.returncode,
            output.read().decode(errors="replace"),
            errors.read().decode(errors="replace"),
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss * 1024,
        )


def run(command: Command, statuses: Collection[int] = (0,), cwd: Path | None = None, budget_seconds: float = 0) -> Run:
    """Runs `command`. Another status than those expected ends the benchmark."""
    result = attempt(command, cwd=cwd, budget_seconds=budget_seconds)
    if result.status not in statuses:
        sys.exit(f"{' '.join(map(str, command))}\nended with status {result.status}:\n{result.errors}")
    return result


def fuzz(program: Path, flags: Command, cpu_seconds: float, out: Path | None = None) -> Run:
    """A new campaign on one worker. It stops after CPU time, where --time would count a busy machine's too."""
    with tempfile.TemporaryDirectory() as work:
        command = [program, "fuzz", "--json", "-j1", "-o", out or work, *flags]
        return run(command, statuses=(0, 1, 3), budget_seconds=cpu_seconds)


class Table:
    """A Markdown table that prints each row as soon as it is known."""

    def __init__(self, title: str, *columns: str, first_width: int = 24) -> None:
        self.widths = [max(len(columns[0]), first_width), *(max(len(column), 6) for column in columns[1:])]
        print(f"\n## {title}\n")
        self.row(*columns)
        self.row(*("-" * width for width in self.widths))

    def row(self, first: object, *rest: object) -> None:
        cells = [str(first).ljust(self.widths[0])]
        cells += [str(cell).rjust(width) for cell, width in zip(rest, self.widths[1:], strict=True)]
        print(f"| {' | '.join(cells)} |", flush=True)


def target(met: bool, claim: str) -> bool:
    print(f"\n{'PASS' if met else 'FAIL'}: {claim}", flush=True)
    return met


def own_passes(only: Sequence[str] = ()) -> dict[str, str | None]:
    """Our passes, or those named, each with the pipeline of its upstream counterpart."""
    listing = run([PASSFUZZ, "opt", "--print-passes"]).output
    passes: dict[str, str | None] = {line[1]: line[2] for line in OWN_PASS.finditer(listing)}
    for name in only:
        if name not in passes:
            sys.exit(f"{name} is none of our passes: {' '.join(passes)}")
    return {name: passes[name] for name in only or passes}
