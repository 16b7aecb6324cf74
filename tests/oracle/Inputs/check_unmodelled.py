"""Usage: check_unmodelled.py PASSFUZZ MISBEHAVE_PLUGIN SCRATCH_DIRECTORY [ROW...]

Tests each row of oracles/interp/unmodelled.h with its cases in unmodelled/*.cases, and checks that
docs/unmodelled.md lists the same rows. The modules stay in SCRATCH_DIRECTORY.

A case is one module, which starts at a line `--- ROW` and may use this notation:

    {{BEFORE|AFTER}}    the text of the input, and the wrong text of the output
    {{N*TEXT}}          N copies of TEXT, with each `$` replaced by the number of the copy
    body ATTRIBUTES {   one path of `i8 @f(i1 %c, i64 %n, ptr %p)`, whose other path only returns
    ; reason: TEXT      the reason to expect, where it says more than the row's
    ; passes: PIPELINE  the output is what this pipeline makes of the input
    ; spans: function   a run meets the row on entering the function, so it has no other path
    ; spans: module     every run meets the row, so there is no fault beside it
    ; run               only `passfuzz run` meets the row, in @main

The wrong code alone must be `inconclusive` with the row's reason. The pair must be a `miscompile` once a
fault is added in a later function, or on the other path of `body`.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

INPUTS = Path(__file__).resolve().parent
ROOT = INPUTS.parents[2]
TABLE = ROOT / "oracles/interp/unmodelled.h"
MANUAL = ROOT / "docs/unmodelled.md"

EFFECT_IN_MANUAL = {
    "STOPS_RUN": "stops the run",
    "STOPS_SOME_RUNS": "stops some runs",
    "WEAKENS_RUN": "weakens the run",
    "WEAKENS_SOURCE_RUN": "weakens the input's run",
    "NEVER_COMPARED": "never compared",
}
STOPPED_STATUS = 125
SET_ASIDE = "a difference was set aside: "

BODY = re.compile(r"^body (.*)\{$", re.MULTILINE)
REPETITION = re.compile(r"\{\{(\d+)\*(.*?)\}\}", re.DOTALL)
ALTERNATIVES = re.compile(r"\{\{(.*?)\|(.*?)\}\}", re.DOTALL)


class Fault(Enum):
    """Where the output has a fault besides the case's wrong code. The value starts the witness's call."""

    NONE = ""
    OTHER_FUNCTION = "@other("
    OTHER_PATH = "@f(i1 false"


@dataclass(frozen=True)
class Row:
    effect: str
    reason: str


@dataclass(frozen=True)
class Setup:
    passfuzz: str
    plugin: str
    scratch: Path


@dataclass(frozen=True)
class Case:
    row_id: str
    name: str
    text: str

    def directive(self, key: str) -> str | None:
        found = re.search(rf"^; {key}(?:: (.*))?$", self.text, re.MULTILINE)
        return (found[1] or "") if found else None

    def module(self, is_output: bool, fault: Fault) -> str:
        def return_at(place: Fault) -> str:
            """The fault turns a product into a wrong constant, as the pass `bad-value` does."""
            if fault is place and not is_output:
                return "  %product = mul i8 3, 5\n  ret i8 %product\n"
            return "  ret i8 0\n"

        text = REPETITION.sub(
            lambda m: "".join(m[2].replace("$", str(i)) for i in range(int(m[1]))), self.text
        )
        text = ALTERNATIVES.sub(r"\2" if is_output else r"\1", text)
        text = BODY.sub(
            "define i8 @f(i1 %c, i64 %n, ptr %p) \\1{\n"
            "  br i1 %c, label %body, label %beside\n"
            f"beside:\n{return_at(Fault.OTHER_PATH)}"
            "body:",
            text,
        )
        return f"{text}\ndefine i8 @other() {{\n{return_at(Fault.OTHER_FUNCTION)}}}\n"


def read_rows() -> dict[str, Row]:
    table = TABLE.read_text()
    rows = {m[1]: Row(m[2], m[3]) for m in re.finditer(r'\bX\((\w+),[\s\\]*(\w+),[\s\\]*"(.*)"\)', table)}
    if len(rows) != len(re.findall(r"\bX\(", table)):
        sys.exit(f"{TABLE}: a row cannot be read")
    return rows


def read_cases() -> list[Case]:
    cases: list[Case] = []
    for path in sorted(INPUTS.glob("unmodelled/*.cases")):
        parts = re.split(r"^--- (.*)\n", path.read_text(), flags=re.MULTILINE)
        for row_id, text in zip(parts[1::2], parts[2::2]):
            number = 1 + sum(case.row_id == row_id for case in cases)
            cases.append(Case(row_id, f"{row_id}.{number}", text))
    return cases


def check_coverage(rows: dict[str, Row], cases: list[Case]) -> Iterator[str]:
    tested = {case.row_id for case in cases}
    yield from (f"{row_id}: the row has no case" for row_id in sorted(rows.keys() - tested))
    yield from (f"{row_id}: the case names no row" for row_id in sorted(tested - rows.keys()))


def check_manual(rows: dict[str, Row]) -> Iterator[str]:
    listed = re.findall(r"^\| `(.*?)` \| (.*?) \|", MANUAL.read_text(), re.MULTILINE)
    for row in rows.values():
        line = (row.reason, EFFECT_IN_MANUAL[row.effect])
        if line in listed:
            listed.remove(line)
        else:
            yield f"{MANUAL.name} lacks the row {line}"
    yield from (f"{MANUAL.name} has the extra row {line}" for line in listed)


def expected_reason(case: Case, row: Row) -> str:
    prefix = SET_ASIDE if row.effect.startswith("WEAKENS") else ""
    return case.directive("reason") or prefix + row.reason


def execute(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def check_pair(setup: Setup, pair: list[Path], case: Case, row: Row, fault: Fault) -> str | None:
    """Returns what is wrong with the verdict, if anything."""
    arguments: list[str | Path] = [*pair]
    if passes := case.directive("passes"):
        arguments = [f"--load-pass-plugin={setup.plugin}", f"--passes=bad-value,{passes}", pair[0]]
    done = execute(setup.passfuzz, "check", "--json", *arguments)
    result = json.loads(done.stdout or "{}")
    if fault is Fault.NONE:
        verdict, detail = "inconclusive", expected_reason(case, row)
        # A run may also stop while it is checking a difference that an earlier run has shown.
        reasons = (detail, SET_ASIDE + detail)
        is_listed = any(entry["reason"] in reasons for entry in result.get("uncompared", []))
        has_detail = result.get("reason") in reasons and (is_listed or row.effect == "NEVER_COMPARED")
    else:
        verdict, detail = "miscompile", fault.value
        has_detail = result.get("witness", {}).get("call", "").startswith(detail)
    status = 1 if verdict == "miscompile" else 0 if result.get("compared_functions") else 3
    if result.get("verdict") == verdict and done.returncode == status and has_detail:
        return None
    return f"expected {verdict} with '{detail}', got status {done.returncode}: {done.stdout}{done.stderr}"


def check_run(passfuzz: str, module: Path, reason: str) -> str | None:
    done = execute(passfuzz, "run", module)
    if done.returncode == STOPPED_STATUS and reason in done.stderr:
        return None
    return f"expected status {STOPPED_STATUS} with '{reason}', got status {done.returncode}: {done.stderr}"


def check_case(setup: Setup, case: Case, row: Row) -> Iterator[str]:
    for fault in Fault:
        spans = case.directive("spans")
        if fault is Fault.OTHER_PATH and (spans or not BODY.search(case.text)):
            continue
        if fault is Fault.OTHER_FUNCTION and spans == "module":
            continue
        stem = f"{case.name}.{fault.name.lower()}"
        pair = [setup.scratch / f"{stem}.before.ll", setup.scratch / f"{stem}.after.ll"]
        pair[0].write_text(case.module(False, fault))
        pair[1].write_text(case.module(True, fault))
        if fault is Fault.NONE and case.directive("run") is not None:
            problem = check_run(setup.passfuzz, pair[0], expected_reason(case, row))
        else:
            problem = check_pair(setup, pair, case, row, fault)
        if problem:
            yield f"{stem}: {problem.strip()}"


def main() -> int:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    setup, chosen = Setup(sys.argv[1], sys.argv[2], Path(sys.argv[3])), set(sys.argv[4:])
    rows, cases = read_rows(), read_cases()
    if chosen - rows.keys():
        sys.exit(f"no such row: {' '.join(sorted(chosen - rows.keys()))}")
    setup.scratch.mkdir(parents=True, exist_ok=True)
    problems = [*check_coverage(rows, cases), *check_manual(rows)]
    cases = [case for case in cases if case.row_id in (chosen or rows)]
    for case in cases:
        problems += check_case(setup, case, rows[case.row_id])
    print(*problems, f"{len(rows)} rows, {len(cases)} cases, {len(problems)} failures", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
