"""The window's stalls and memory, each beside those for a small input."""
import re
from functools import partial
from pathlib import Path
from typing import Callable

from measuring import Bench, duration, ratio_row, row

UNNOTICED_SECONDS = 0.1  # A shorter stall feels like none.


def measure_window(bench: Bench, archive: Callable[[Bench, str], Path]) -> None:
    def run(*words: str | Path) -> list[float]:
        work = partial(bench.run, [bench.build / "tests" / "window" / "bench-window", *words])
        output = bench.medians({"window": work})["window"].output
        return [float(word) for word in re.sub("#.*", "", output.partition("measured:")[2]).split()]

    def stall_row(work: str, stall: float, small: float, small_name: str) -> None:
        row(work, f"{stall / small:.2g} × {small_name} ({duration(stall)} against {duration(small)})",
            f"≤ {duration(UNNOTICED_SECONDS)}", stall <= UNNOTICED_SECONDS)

    first, whole, reading, browsing = run("open", archive(bench, "100m"))
    _, _, small_reading, small_browsing = run("open", archive(bench, "1m"))
    ratio_row("First rows of 100 M events in the window", first, whole, "the whole trace")
    stall_row("Longest stall of the window while it reads them", reading, small_reading, "1 M events")
    stall_row("Longest stall on a tour of all pages", browsing, small_browsing, "1 M events")
    (links, runs), (small_links, small_runs) = run("runs", archive(bench, "2k")), run("runs", archive(bench, "1m"))
    stall_row("Longest stall in the figures of communication, 2,048 ranks", links, small_links, "8 ranks")
    stall_row("Longest stall in comparing two runs of 2,048 ranks", runs, small_runs, "8 ranks")
    row("Cancel in mid-load, until the window says so", duration(run("cancel", archive(bench, "100m"))[0]))
    (paths, stall), (few_paths, small_stall) = run("tree", "5"), run("tree", "3")
    stall_row(f"Longest stall in unfolding, sorting and filtering {paths:,.0f} call paths", stall, small_stall,
              f"{few_paths:,.0f} paths")
    stall_row("Longest stall in choosing among 16,384 rows and their messages", run("rows", archive(bench, "wide"))[0],
              run("rows", archive(bench, "1m"))[0], "8 rows")
    for work, stall, small_stall in zip(("two pages and the findings", "a page in a window of its own", "the manual"),
                                        run("layout", archive(bench, "wide")), run("layout", archive(bench, "1m"))):
        stall_row(f"Longest stall with {work}, on 16,384 rows", stall, small_stall, "8 rows")
    early, late = run("reopen", archive(bench, "10m"))
    row("Resident memory after 5 and 50 windows on 10 M events", f"{early / 1024:.0f} and {late / 1024:.0f} MiB", "flat",
        late <= 1.1 * early)
