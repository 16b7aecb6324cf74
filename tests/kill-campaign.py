#!/usr/bin/env python3
"""Kills campaigns at random moments, and checks that nothing is lost, half-written or left running.

Blind campaigns on one worker must also end with the findings and counts of one that ran in peace. They
alternate with guided ones on two workers, which must count each case once.
"""

import argparse
import hashlib
import json
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

BLIND = ["--guide", "blind", "-j1"]
GUIDED = ["--guide", "coverage", "-j2"]
COUNTS = ["cases", "changed", "checked", "inconclusive", "faults", "findings", "mean_instructions"]
FINDING_FILES = ["finding.json", "before.ll", "reduced.ll", "test.ll", "report.md"]


def require(condition: bool, complaint: str) -> None:
    if not condition:
        sys.exit(f"kill-campaign: {complaint}")


def findings_of(folder: Path) -> dict[str, str]:
    """The reduced case of each finding, once all that the folder holds is seen to be whole."""
    if (folder / "campaign.json").exists():
        require(json.loads((folder / "campaign.json").read_text())["format"] == 1, "campaign.json has no format")
    for entry in folder.glob("corpus/[!.]*"):
        require(hashlib.md5(entry.read_bytes()).hexdigest().startswith(entry.stem), f"{entry} is damaged")
    findings = {}
    for finding in folder.glob("findings/[!.]*"):
        for name in FINDING_FILES:
            require((finding / name).read_text().endswith("\n"), f"{finding / name} is cut short")
        require(json.loads((finding / "finding.json").read_text())["id"] == finding.name, f"{finding} is damaged")
        findings[finding.name] = (finding / "reduced.ll").read_text()
    return findings


def has_processes(folder: Path) -> bool:
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if str(folder) in process.cmdline():
                return True
    return False


def require_all_gone(folder: Path) -> None:
    deadline = time.monotonic() + 20
    while has_processes(folder):
        require(time.monotonic() < deadline, f"processes of {folder} were left behind")
        time.sleep(0.01)


class KillTest:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.random = random.Random(options.seed)
        self.kills = {"parent": 0, "worker": 0}

    def start(self, folder: Path, mode: list[str]) -> "subprocess.Popen[bytes]":
        command = [self.options.passfuzz, "fuzz", f"-load-pass-plugin={self.options.plugin}", "-passes=dce,bad-mix"]
        command += ["--cases", str(self.options.cases), "--json", "-o", str(folder), *mode]
        with open(f"{folder}.out", "wb") as out, open(f"{folder}.err", "ab") as err:
            return subprocess.Popen(command, stdout=out, stderr=err)

    def kill_one(self, parent: "subprocess.Popen[bytes]") -> None:
        with suppress(psutil.NoSuchProcess):
            workers = psutil.Process(parent.pid).children(recursive=True)
            if workers and self.random.random() < 0.5:
                self.random.choice(workers).kill()
                self.kills["worker"] += 1
            else:
                parent.kill()
                self.kills["parent"] += parent.wait() == -9

    def run(self, folder: Path, mode: list[str], kills: int, longest_peace: float) -> Any:
        """Runs a campaign to its end, killing until there have been `kills` in all, and returns its summary."""
        published: dict[str, str] = {}
        while True:
            parent = self.start(folder, mode)
            while parent.poll() is None:
                try:
                    parent.wait(self.random.uniform(0, longest_peace) if sum(self.kills.values()) < kills else None)
                except subprocess.TimeoutExpired:
                    self.kill_one(parent)
            require_all_gone(folder)
            now = findings_of(folder)
            require(published.items() <= now.items(), f"{folder} lost or changed a finding")
            published = now
            if parent.returncode != -9:
                require(parent.returncode == 1, f"{folder}: exit status {parent.returncode}; see {folder}.err")
                litter = [path for path in folder.rglob(".*") if path.name != ".lock"]
                require(not litter, f"unfinished files remain: {litter}")
                return json.loads(Path(f"{folder}.out").read_text().splitlines()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passfuzz")
    parser.add_argument("plugin", help="misbehave.so")
    parser.add_argument("folder", type=Path, help="is emptied first")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--cases", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    folder = options.folder.resolve()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)

    test = KillTest(options)
    began = time.monotonic()
    expected = test.run(folder / "peace", BLIND, 0, 0)
    longest_peace = (time.monotonic() - began) / 5
    require(expected["findings"] >= 3, "the plugin's faults were not found")
    campaigns = 0
    while sum(test.kills.values()) < options.kills:
        campaigns += 1
        killed, blind = folder / str(campaigns), campaigns % 2 == 1
        summary = test.run(killed, BLIND if blind else GUIDED, options.kills, longest_peace)
        for count in COUNTS if blind else ["cases"]:
            require(summary[count] == expected[count], f"{killed}: {count} {summary[count]}, not {expected[count]}")
        require(not blind or findings_of(killed) == findings_of(folder / "peace"), f"{killed}: other findings")
    print(f"{test.kills['parent']} parents and {test.kills['worker']} workers killed in {campaigns} campaigns;")
    print(f"nothing was lost, and each blind one ended with the same {expected['findings']} findings")


if __name__ == "__main__":
    main()
