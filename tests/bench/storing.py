"""What an import costs in time and in room, and what is left of that when a trace is opened again."""
from functools import partial
from pathlib import Path

from measuring import Bench, ratio_row, row

FLOOR = "`otf2-floor`"
LEAST_REAL_BYTES = 10**6


def size_of(*paths: Path) -> int:
    return sum(file.stat().st_size for path in paths for file in (path, *path.rglob("*")) if file.is_file())


def measure_run(bench: Bench, trace: Path, label: str) -> None:
    got = bench.medians({"floor": partial(bench.run, [bench.program("otf2-floor"), trace]),
                         "profile": partial(bench.cold, bench.cli("profile", trace)),
                         "diagnose": partial(bench.cold, bench.cli("diagnose", trace)),
                         "again": partial(bench.run, bench.cli("diagnose", trace))})
    floor, n_events = got["floor"].seconds, got["floor"].numbers()[1]
    ratio_row(f"First `profile`, {label}", got["profile"].seconds, floor, FLOOR, 0.35)
    ratio_row("First `diagnose`", got["diagnose"].seconds, floor, FLOOR, 0.8)
    ratio_row("`diagnose` again", got["again"].seconds, floor, FLOOR, 0.03)
    with_analyses = size_of(bench.folder / "cache") / n_events
    bench.cold(bench.cli("profile", trace))
    alone = size_of(bench.folder / "cache") / n_events
    row("Cache after `profile`", f"{alone:.2f} bytes an event", "≤ 4", alone <= 4)
    row("Cache after `diagnose`, with its analyses", f"{with_analyses:.2f} bytes an event")


def measure_threads(bench: Bench, trace: Path, label: str) -> None:
    got = bench.medians({count: partial(bench.cold, ["env", f"SLACKLINE_THREADS={count}", *bench.cli("profile", trace)])
                         for count in ("1", "2")})
    speedup_row(f"First `profile`, {label}: two cores", got["2"].seconds, got["1"].seconds, "one", 1.6)


def speedup_row(work: str, seconds: float, baseline: float, baseline_name: str, least: float) -> None:
    row(work, f"{baseline / seconds:.2f} × as fast as {baseline_name} ({seconds:.2f} s against {baseline:.2f} s)",
        f"≥ {least:g} ×", baseline / seconds >= least)


def measure_growth(bench: Bench, small: Path, large: Path, label: str) -> None:
    got = bench.medians({str(trace): partial(bench.cold, bench.cli("diagnose", trace), True) for trace in (small, large)})
    ratio_row(f"First `diagnose`, {label}", got[str(large)].seconds, got[str(small)].seconds, "that of 100 M", 11)
    private = got[str(large)].private_bytes / 2**30
    row("Its peak private memory", f"{private:.2f} GiB", "≤ 1 GiB", private <= 1)


def measure_real_sizes(bench: Bench, folder: Path) -> None:
    for anchor in sorted(folder.rglob("*.otf2")):
        size = size_of(anchor, anchor.with_suffix(".def"), anchor.with_suffix(""))
        if size >= LEAST_REAL_BYTES:
            bench.cold(bench.cli("profile", anchor))
            share = size_of(bench.folder / "cache") / size
            row(f"Cache of {anchor.parent.name}", f"{share:.2f} × its archive of {size / 1e6:.1f} MB", "< 0.5 ×", share < 0.5)
