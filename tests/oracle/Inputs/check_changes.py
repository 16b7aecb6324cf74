"""Usage: check_changes.py PASSFUZZ CASES SCRATCH_DIRECTORY

Each case in the file CASES is one module, which starts at a line `--- NAME`. In it, `{{INPUT|RIGHT|WRONG}}`
stands for the text of the input, of an output that must agree, and of one that must be a miscompile.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ALTERNATIVES = re.compile(r"\{\{(.*?)\|(.*?)\|(.*?)\}\}(?!\})", re.DOTALL)


def check_case(passfuzz: str, stem: Path, text: str) -> Iterator[str]:
    before, right, wrong = (stem.with_suffix(f".{name}.ll") for name in ("input", "right", "wrong"))
    for group, path in enumerate((before, right, wrong), 1):
        path.write_text(ALTERNATIVES.sub(rf"\{group}", text))
    for after, verdict in ((right, "agrees"), (wrong, "miscompile")):
        done = subprocess.run([passfuzz, "check", "--json", before, after], capture_output=True, text=True, check=False)
        if json.loads(done.stdout or "{}").get("verdict") != verdict:
            yield f"{after.name}: expected {verdict}, got {done.stdout}{done.stderr}"


def main() -> int:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    scratch = Path(sys.argv[3])
    scratch.mkdir(parents=True, exist_ok=True)
    parts = re.split(r"^--- (.*)\n", Path(sys.argv[2]).read_text(), flags=re.MULTILINE)
    cases = list(zip(parts[1::2], parts[2::2]))
    problems = [problem for name, text in cases for problem in check_case(sys.argv[1], scratch / name, text)]
    print(*problems, f"{len(cases)} cases, {len(problems)} failures", sep="\n")
    return 1 if problems or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
