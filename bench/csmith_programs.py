"""Csmith programs as IR, each with the output of its native run, kept in a cache folder.

SEED.ll is the program, SEED.out its output, and SEED.skip marks one that runs too long.
"""

import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from measure import attempt, llvm, run

NATIVE_CPU_LIMIT_SECONDS = 0.1
# Pointers into packed structs are misaligned, which is undefined behaviour.
CSMITH = ["csmith", "--no-packed-struct"]
# -O0 would mark every function optnone, and passes would skip it.
UNOPTIMISED_IR = ["-O1", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
CSMITH_FLAGS = ["-w", "-I/usr/include/csmith"]


def make_program(cache: Path, seed: int) -> None:
    with tempfile.TemporaryDirectory(dir=cache) as name:
        work = Path(name)
        run([*CSMITH, "--seed", seed, "--output", "program.c"], cwd=work)
        run([llvm("clang"), *CSMITH_FLAGS, *UNOPTIMISED_IR, "program.c", "-o", "program.ll"], cwd=work)
        run([llvm("clang"), "-w", "-O0", "program.ll", "-o", "program"], cwd=work)
        native = attempt([work / "program"], cpu_limit_seconds=1)
        if native.status != 0 or native.cpu_seconds > NATIVE_CPU_LIMIT_SECONDS:
            (cache / f"{seed}.skip").touch()
            return
        (cache / f"{seed}.out").write_text(native.output)
        (work / "program.ll").rename(cache / f"{seed}.ll")


def all_programs(cache: Path) -> Iterator[Path]:
    cache.mkdir(parents=True, exist_ok=True)
    for seed in count(1):
        program = cache / f"{seed}.ll"
        if not program.exists() and not program.with_suffix(".skip").exists():
            make_program(cache, seed)
        if program.exists():
            yield program


def programs(cache: Path, wanted: int) -> list[Path]:
    """The first `wanted` programs that end quickly. Those that are not in the cache are made."""
    return list(islice(all_programs(cache.resolve()), wanted))
