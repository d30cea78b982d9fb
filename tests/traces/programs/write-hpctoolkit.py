#!/usr/bin/env python3
"""Writes made-up HPCToolkit databases of format 4, without metrics.

Usage: write-hpctoolkit.py example|corners FOLDER
"""
import struct
import sys
from dataclasses import dataclass, field
from pathlib import Path

KINDS = ["SUMMARY", "NODE", "RANK", "THREAD", "GPUDEVICE", "GPUCONTEXT", "GPUSTREAM", "CORE"]
FUNCTION, LOOP, LINE, INSTRUCTION = range(4)
WITHIN, CALL, INLINED = range(3)
START, MILLISECOND = 1_700_000_000 * 10**9, 10**6
Line = tuple[dict[str, int], list[tuple[int, int]]]  # The ids of a thread, and its milliseconds and contexts.


@dataclass
class Context:
    number: int
    kind: int
    relation: int = WITHIN
    name: str = ""
    module: str = ""
    line: int = 0
    children: list["Context"] = field(default_factory=list)


class File:
    def __init__(self, letters: bytes, sections: int) -> None:
        self.data = bytearray(b"HPCTOOLKIT" + letters + b"\4\0" + bytes(16 * sections))

    def add(self, piece: bytes) -> int:
        self.data += bytes(-len(self.data) % 8) + piece
        return len(self.data) - len(piece)

    def text(self, text: str) -> int:
        return self.add(text.encode() + b"\0")

    def path(self, text: str) -> int:
        return self.add(struct.pack("<QQ", 0, self.text(text)))

    def section(self, index: int, header: bytes) -> None:
        struct.pack_into("<QQ", self.data, 16 + 16 * index, len(header), self.add(header))


def add_contexts(meta: File, contexts: list[Context], source: int) -> tuple[int, int]:
    """Returns the size and the place of their array."""
    array = b""
    for context in contexts:
        if context.kind == FUNCTION:
            function = struct.pack("<QQQQII", meta.text(context.name), meta.path(context.module), 0,
                                   source if context.line else 0, context.line, 0)
            flags, flex = 1, struct.pack("<Q", meta.add(function))
        elif context.kind == INSTRUCTION:
            flags, flex = 4, struct.pack("<QQ", meta.path(context.module), 0x1234)
        else:
            flags, flex = 2, struct.pack("<QI4x", source, context.line)
        array += struct.pack("<QQIBBBB8x", *add_contexts(meta, context.children, source), context.number, flags,
                             context.relation, context.kind, len(flex) // 8) + flex
    return len(array), meta.add(array) if array else 0


def write(folder: Path, source: str, of_main: list[Context], broken: list[Context], lines: list[Line]) -> None:
    meta, profiles, traces = File(b"meta", 8), File(b"prof", 2), File(b"trce", 1)
    names = b"".join(struct.pack("<Q", meta.text(kind)) for kind in KINDS)
    meta.section(1, struct.pack("<QB", meta.add(names), len(KINDS)))
    file = meta.path(source)
    entries = b"".join(struct.pack("<QQIH2xQ", *add_contexts(meta, contexts, file), 1000 + kind, kind, meta.text(name))
                       for kind, name, contexts in ((1, "main thread", of_main), (0, "unknown entry", broken)))
    meta.section(3, struct.pack("<QHB", meta.add(entries), 2, 32))
    infos = struct.pack("<32xQI4x", 0, 1)
    first_header = traces.add(bytes(24 * len(lines)))
    traces.section(0, struct.pack("<QIB3xQQ", first_header, len(lines), 24, 0, 0))
    for index, (ids, elements) in enumerate(lines):
        packed = b"".join(struct.pack("<BxHIQ", KINDS.index(kind), kind == "NODE", value, value) for kind, value in ids.items())
        infos += struct.pack("<32xQI4x", profiles.add(struct.pack("<H6x", len(ids)) + packed), 0)
        start = traces.add(b"".join(struct.pack("<QI", START + time * MILLISECOND, context) for time, context in elements))
        struct.pack_into("<I4xQQ", traces.data, first_header + 24 * index, index + 1, start, len(traces.data))
    profiles.section(0, struct.pack("<QIB", profiles.add(infos), len(lines) + 1, 48))
    folder.mkdir(parents=True, exist_ok=True)
    for name, written, footer in (("meta", meta, b"_meta.db"), ("profile", profiles, b"_prof.db"), ("trace", traces, b"trace.db")):
        written.add(footer)
        (folder / f"{name}.db").write_bytes(written.data)


def function(number: int, name: str, line: int, *children: Context, module: str = "heat", relation: int = CALL) -> Context:
    return Context(number, FUNCTION, relation, name, module, line, list(children))


def loop(number: int, line: int, *children: Context) -> Context:
    return Context(number, LOOP, line=line, children=list(children))


def at(number: int, line: int, *children: Context) -> Context:
    return Context(number, LINE, line=line, children=list(children))


def example(folder: Path) -> None:
    """Twelve steps of heat.c, in which rank 0 waits for rank 1."""
    reduce = function(20, "PMPI_Allreduce [libmpi.so.40]", 0, module="libmpi.so.40")
    steps = loop(2, 68,
                 at(3, 70, function(4, "diffuse", 21, loop(5, 22, loop(6, 23, at(7, 24))))),
                 at(8, 71, function(9, "radiate", 27, loop(10, 28, loop(11, 29, at(12, 30))))),
                 at(13, 72, function(14, "advance", 33, loop(15, 35, loop(16, 36, at(17, 37))), at(19, 40, reduce))))
    contexts = [[7] * 8 + [12] * 4 + [17] * 4 + [20] * 12, [7] * 8 + [12] * 16 + [17] * 4]
    write(folder, "../heat/heat.c", [function(1, "main", 56, steps)], [],
          [({"NODE": 1, "RANK": rank, "THREAD": 0}, [(5 * i, context) for i, context in enumerate(step * 12)])
           for rank, step in enumerate(contexts)])


def corners(folder: Path) -> None:
    """What tests/formats/test-hpctoolkit.c counts by hand."""
    inside = Context(9, INSTRUCTION, CALL, module="/lib/libucp.so.0")
    send = function(8, "PMPI_Send [libmpi.so.40]", 0, inside, module="/lib/libmpi.so.40")
    kernel = function(11, "<gpu kernel>", 0, function(12, "saxpy", 40))
    main = function(1, "main", 1, loop(2, 10, at(3, 11), at(4, 12, function(5, "square", 30, at(6, 31), relation=INLINED))),
                    at(7, 14, send), at(10, 15, kernel, function(13, "<gpu copyin>", 0)))
    write(folder, "src/run.c", [main], [Context(14, INSTRUCTION, CALL, module="/lib/libz.so.1")], [
        ({"NODE": 7, "RANK": 1, "GPUCONTEXT": 0, "GPUSTREAM": 3}, [(2, 13), (3, 0), (5, 12), (9, 0)]),
        ({"NODE": 7, "RANK": 1, "THREAD": 0}, [(0, 3), (10, 99), (20, 0)]),
        ({"NODE": 7, "RANK": 0, "CORE": 2, "THREAD": 1}, [(10, 14), (15, 0)]),
        ({"NODE": 7, "RANK": 0, "THREAD": 2}, []),
        ({"NODE": 7, "RANK": 0, "THREAD": 0}, [(0, 3), (10, 6), (20, 6), (30, 0), (70, 9), (80, 8)])])


if __name__ == "__main__":
    {"example": example, "corners": corners}[sys.argv[1]](Path(sys.argv[2]))
