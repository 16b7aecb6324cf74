#!/usr/bin/env python3
"""Usage: tools/compile-commands.py OUTPUT C_COMMAND CXX_COMMAND. Lists how each source under this folder compiles."""

import json
import sys
from pathlib import Path


def main() -> None:
    output, c_command, cxx_command = sys.argv[1:]
    commands = {".c": c_command, ".cpp": cxx_command}
    sources = sorted(path for path in Path().rglob("*.c*") if path.suffix in commands and path.parts[0] != "build")
    entries = [
        {"directory": str(Path.cwd()), "file": str(path), "command": f"{commands[path.suffix]} -c {path}"}
        for path in sources
    ]
    Path(output).write_text(json.dumps(entries, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
