"""Opening the text of perf script, beside grep matching each of its lines."""
import random
from functools import partial
from pathlib import Path

from measuring import Bench, ratio_row, row

SIZE = 10**9
THREADS, FUNCTIONS, STACKS, INSTRUCTIONS = 16, 300, 500, 40
# A line is a sample's first, a frame, or empty.
EVERY_LINE = r"^(.*[0-9]:|[[:space:]]*[0-9a-f]+ |[[:space:]]*$)"


def frame(function: int, offset: int) -> str:
    return f"{0x401000 + 4096 * function + offset:16x} solver::stage_{function}+{offset:#x} (/opt/solver/bin/solver)\n"


def script(folder: Path, with_stacks: bool) -> Path:
    path = folder / f"perf-{'stacks' if with_stacks else 'flat'}-{SIZE}.txt"
    if path.exists():
        return path
    chance = random.Random(1)
    callers = ["".join("\t" + frame(chance.randrange(FUNCTIONS), 20) for _ in range(chance.randrange(4, 20)))
               for _ in range(STACKS)]
    bodies = [f"\n\t{frame(i % FUNCTIONS, 4 * at)}{stack}\n" if with_stacks else " " + frame(i % FUNCTIONS, 4 * at)
              for i, stack in enumerate(callers) for at in range(INSTRUCTIONS)]
    with path.open("w", encoding="utf-8") as file:
        written, step = 0, 0
        while written < SIZE:
            written += file.write("".join(
                f"solver {4000 + thread // 4 * 4}/{4000 + thread} {5000 + step / 1000 + thread / 10**6:12.6f}:"
                f"    1000000 cpu-clock: {body}"
                for thread, body in enumerate(chance.choices(bodies, k=THREADS))))
            step += 1
    return path


def samples(bench: Bench) -> None:
    for with_stacks in (True, False):
        path = script(bench.folder, with_stacks)
        got = bench.medians({"floor": partial(bench.run, ["env", "LC_ALL=C", "grep", "-c", "-E", EVERY_LINE, path]),
                             "info": partial(bench.cold, bench.cli("info", path))})
        ratio_row(f"Opening {SIZE / 10**9:g} GB of `perf script`, {'with' if with_stacks else 'without'} stacks",
                  got["info"].seconds, got["floor"].seconds, "`grep -c`", 3)
        row("Its peak resident memory", f"{got['info'].resident_bytes / SIZE:.2f} × its size")
