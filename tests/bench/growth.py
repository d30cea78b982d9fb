"""Traces that grow along one axis. Ten times the size may take 15 times the time and 12 times the memory."""
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

from measuring import Bench, Outcome, duration, row

SMALL, LARGE = 400, 4000
MOST_TIME, MOST_MEMORY = 15, 12
COMMANDS = ("info", "profile", "waits", "causes", "critical-path", "efficiency", "whatif --ideal-network", "diagnose",
            "iterations", "loops", "groups", "bursts", "folding", "counters", "communication", "search", "convert")


def waiting_ranks(n: int) -> Iterator[str]:
    """Call paths × waiting ranks"""
    yield from (f"call,0,,{i * 100},{i * 100 + 90},f{i},,," for i in range(5 * n))
    yield from (f"one_to_all,{rank},,{0 if rank else 500 * n},{500 * n + 50},MPI_Bcast,0,8," for rank in range(2 * n))


def rare_counters(n: int) -> Iterator[str]:
    """Iterations × counters"""
    yield from (f"call,0,,{i * 100},{i * 100 + 90},step,,," for i in range(50 * n))
    yield from (f"counter,0,,{time},,c{c},,,{value}" for c in range(n // 2) for time, value in ((5, 1), (5000 * n - 50, 2)))


def rare_streams(n: int) -> Iterator[str]:
    """Iterations × threads or streams"""
    yield from (f"call,0,0,{i * 100},{i * 100 + 90},step,,," for i in range(50 * n))
    yield from (f"call,0,{t + 1},{t * 5000 + 10},{t * 5000 + 250},work,,," for t in range(n))


def regions(n: int) -> Iterator[str]:
    """Regions"""
    yield from (f"call,0,,{i * 10},{i * 10 + 9},f{i},,," for i in range(50 * n))


def changing_work(n: int) -> Iterator[str]:
    """Steps, each in a new region"""
    for step in range(5 * n):
        for rank in range(4):
            start, middle = step * 10000, step * 10000 + 2000 + (step * 7 + rank * 13) % 30 * 100
            yield f"call,{rank},,{start},{start + 9900},step,,,"
            yield f"call,{rank},,{start + 1},{middle},f{step},,,"
            yield f"all_to_all,{rank},,{middle + 1},{start + 9000},MPI_Allreduce,,8,"


SHAPES = (waiting_ranks, rare_counters, rare_streams, regions, changing_work)


def write_trace(folder: Path, shape: Callable[[int], Iterator[str]], size: int) -> Path:
    path = folder / f"{shape.__name__}-{size}.csv"
    with path.open("w", encoding="utf-8") as file:
        file.write("event_type,process,thread,start (ns),end (ns),name,peer,bytes,value\n")
        file.writelines(f"{line}\n" for line in shape(size))
    return path


def worst_row(work: str, ratios: dict[str, float], most: float) -> None:
    worst = max(ratios, key=lambda name: ratios[name])
    shown = [name for name in ratios if name == worst or ratios[name] > most]
    row(work, ", ".join(f"{ratios[name]:.1f} × in `{name}`" for name in shown), f"≤ {most} ×", ratios[worst] <= most)


def growth(bench: Bench) -> None:
    for shape in SHAPES:
        traces = {name: write_trace(bench.folder, shape, size) for name, size in (("small", SMALL), ("large", LARGE))}
        got: dict[str, dict[str, Outcome]] = {
            command: bench.medians({name: partial(bench.cold, bench.cli(*command.split(), trace), may_refuse=True)
                                    for name, trace in traces.items()}) for command in COMMANDS}
        for trace in traces.values():
            bench.run(bench.cli("index", trace))
        got["info, from the cache"] = bench.medians(
            {name: partial(bench.run, bench.cli("info", trace)) for name, trace in traces.items()})
        worst_row(f"{shape.__doc__}: time", {name: pair["large"].seconds / pair["small"].seconds
                                             for name, pair in got.items()}, MOST_TIME)
        worst_row("Its memory", {name: pair["large"].resident_bytes / pair["small"].resident_bytes
                                 for name, pair in got.items()}, MOST_MEMORY)
        first, again = got["info"]["large"].seconds, got["info, from the cache"]["large"].seconds
        row("Reopening it", f"{again / first:.2g} × the import ({duration(again)} against {duration(first)})", "≤ 1 ×",
            again <= first)
