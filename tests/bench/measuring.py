"""Runs commands beside their baselines, and prints each result as a row of a Markdown table."""
import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

Command = Sequence[str | Path]
POLL_SECONDS = 0.002


@dataclass(frozen=True)
class Outcome:
    seconds: float
    resident_bytes: int
    private_bytes: int
    output: str

    def numbers(self) -> list[float]:
        return [float(word) for word in self.output.split() if word[0].isdigit()]


def private_bytes(pid: int) -> int:
    """Of the process or its largest child, as a launcher's ranks are."""
    try:
        status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8").splitlines()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text(encoding="utf-8").split()
    except (FileNotFoundError, ProcessLookupError):
        return 0
    own = sum(int(line.split()[1]) * 1024 for line in status if line.startswith("RssAnon:"))
    return max([own, *(private_bytes(int(child)) for child in children)])


@dataclass(frozen=True)
class Bench:
    build: Path
    folder: Path
    rounds: int
    recordings: Path

    def program(self, name: str) -> Path:
        return self.build / "tests" / "bench" / name

    def cli(self, *words: str | Path) -> Command:
        return [self.build / "app" / "cli" / "slackline-cli", *words]

    def clear_cache(self) -> None:
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

    def run(self, command: Command, watch_memory: bool = False, may_refuse: bool = False) -> Outcome:
        """Every command runs under `ulimit -n 1024`. Watching private memory costs a little time.
        With `may_refuse`, a trace that lacks what the command needs is no failure."""
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache"), "LC_ALL": "C.UTF-8"}
        with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
            start = time.monotonic()
            child = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL if may_refuse else None, env=environment,
                                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024)))
            most_private = 0
            while (ended := os.wait4(child.pid, os.WNOHANG if watch_memory else 0))[0] == 0:
                most_private = max(most_private, private_bytes(child.pid))
                time.sleep(POLL_SECONDS)
            seconds = time.monotonic() - start
            child.returncode = os.waitstatus_to_exitcode(ended[1])
            if child.returncode not in (0, int(may_refuse)):
                raise subprocess.CalledProcessError(child.returncode, command)
            output.seek(0)
            return Outcome(seconds, ended[2].ru_maxrss * 1024, most_private, output.read())

    def cold(self, command: Command, watch_memory: bool = False, may_refuse: bool = False) -> Outcome:
        """With nothing in Slackline's cache. The trace itself is in the page cache, as it is for the baseline."""
        self.clear_cache()
        return self.run(command, watch_memory, may_refuse)

    def medians(self, works: dict[str, Callable[[], Outcome]]) -> dict[str, Outcome]:
        """The works take turns, so that a slow minute hits them all."""
        outcomes = [{name: work() for name, work in works.items()} for _ in range(self.rounds)]
        return {name: median([turn[name] for turn in outcomes]) for name in works}


def median(outcomes: list[Outcome]) -> Outcome:
    seconds = statistics.median_low(outcome.seconds for outcome in outcomes)
    return next(outcome for outcome in outcomes if outcome.seconds == seconds)


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def row(work: str, measured: str, target: str = "", is_met: bool = True) -> None:
    print(f"| {work} | {measured} | {target}{'' if is_met else ', **missed**'} |", flush=True)


def ratio_row(work: str, seconds: float, baseline: float, baseline_name: str, most: float | None = None) -> None:
    ratio = seconds / baseline
    row(work, f"{ratio:.2g} × {baseline_name} ({duration(seconds)} against {duration(baseline)})",
        f"≤ {most:g} ×" if most else "", most is None or ratio <= most)


def memory_row(work: str, outcome: Outcome, count: float, unit: str, most: float) -> None:
    each = outcome.resident_bytes / count
    row(work, f"{each:.1f} bytes {unit}", f"≤ {most:g}", each <= most)
