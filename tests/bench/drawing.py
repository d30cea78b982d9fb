"""Frames of the timeline beside those of a small trace, and its SVG export beside ViTE's."""
import os
import re
import shutil
import subprocess
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median

from measuring import Bench, duration, ratio_row, row

FRAME_BUDGET = 0.016
RESTING_BUDGET = 0.1
EVENT = re.compile(r'(ENTER|LEAVE|MPI_ISEND|MPI_IRECV) +(\d+) +(\d+) +\w+: "?(\w+)')
PAJE_EVENTS = {
    "DefineContainerType": "Alias Type Name", "DefineStateType": "Alias Type Name",
    "DefineLinkType": "Alias Type StartContainerType EndContainerType Name",
    "CreateContainer": "Time Alias Type Container Name", "PushState": "Time Type Container Value",
    "PopState": "Time Type Container", "StartLink": "Time Type Container Value StartContainer Key",
    "EndLink": "Time Type Container Value EndContainer Key"}


def measure_frames(bench: Bench, small: Path, traces: dict[str, Path]) -> None:
    """`frame` prints its worst zoom twice: for the frame that follows the pointer, and for the one at rest."""
    for path in (small, *traces.values()):
        bench.run(bench.cli("index", path))
    # Writing a fresh cache out to the disk would take one of the cores.
    os.sync()
    turns = [{path: bench.run([bench.program("frame"), path]).numbers() for path in (small, *traces.values())}
             for _ in range(bench.rounds)]
    baseline = median(turn[small][0] for turn in turns)
    row("A 1920 × 1080 frame at the worst zoom, 1 M events", duration(baseline), "< 16 ms", baseline < FRAME_BUDGET)
    for label, path in traces.items():
        moving, resting = (median(turn[path][which] for turn in turns) for which in (0, 1))
        ratio_row(f"A frame at the worst zoom, {label}", moving, baseline, "that of 1 M", 2)
        if resting > moving:
            row("The full frame that replaces it at rest, in a worker",
                f"{resting / baseline:.2g} × that of 1 M ({duration(resting)} against {duration(baseline)})",
                f"≤ {duration(RESTING_BUDGET)}", resting <= RESTING_BUDGET)


def write_paje(anchor: Path, ranks: int, target: Path) -> None:
    """Debian's ViTE does not read OTF2, so it gets the same calls and messages in its own format."""
    messages: Counter[tuple[str, str, str]] = Counter()
    with target.open("w", encoding="ascii") as out, \
            subprocess.Popen(["otf2-print", anchor], stdout=subprocess.PIPE, text=True) as printer:
        for number, (name, fields) in enumerate(PAJE_EVENTS.items()):
            out.write(f"%EventDef Paje{name} {number}\n")
            out.writelines(f"% {field} {'date' if field == 'Time' else 'string'}\n" for field in fields.split())
            out.write("%EndEventDef\n")
        out.write("0 J 0 Job\n0 P J Rank\n1 S P Call\n2 L J P P Message\n3 0 job J 0 job\n")
        out.writelines(f"3 0 r{rank} P job r{rank}\n" for rank in range(ranks))
        for event in filter(None, map(EVENT.match, printer.stdout or ())):
            kind, rank, ticks, subject = event.groups()
            time = f"{int(ticks) / 1e9:.9f}"
            if kind == "ENTER":
                out.write(f"4 {time} S r{rank} {subject}\n")
            elif kind == "LEAVE":
                out.write(f"5 {time} S r{rank}\n")
            else:
                code, *ends = ("6", rank, subject) if kind == "MPI_ISEND" else ("7", subject, rank)
                channel = (code, ends[0], ends[1])
                messages[channel] += 1
                out.write(f"{code} {time} L job m r{rank} {ends[0]}-{ends[1]}-{messages[channel]}\n")


def measure_export(bench: Bench, anchor: Path, ranks: int, label: str) -> None:
    if not (shutil.which("vite") and shutil.which("otf2-print")):
        row(f"SVG export, {label}", "not measured: it needs the packages `vite` and `otf2-tools`")
        return
    paje, ours, theirs = (anchor.parent / name for name in ("paje.trace", "slackline.svg", "vite.svg"))
    write_paje(anchor, ranks, paje)
    got = bench.medians({
        "ours": partial(bench.cold, bench.cli("export", "timeline", anchor, "-o", ours)),
        "theirs": partial(bench.run, ["env", "QT_QPA_PLATFORM=offscreen", "vite", paje, "-e", theirs])})
    ratio_row(f"First SVG export of the timeline, {label}", got["ours"].seconds, got["theirs"].seconds,
              "ViTE on the same run in Pajé's format")
    row("Its peak resident memory", " against ".join(f"{each.resident_bytes / 2**20:.0f} MiB" for each in got.values()))
    row("Its file", " against ".join(f"{path.stat().st_size / 2**20:.2f} MiB" for path in (ours, theirs)))
