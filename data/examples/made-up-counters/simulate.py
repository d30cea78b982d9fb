#!/usr/bin/env python3
"""Writes the example into its folder. Every number is made up; none comes from a processor."""
import csv
import random
from dataclasses import dataclass, field
from pathlib import Path

RANKS, RANKS_PER_NODE, STEPS = 4, 2, 24
CYCLES_PER_MICROSECOND = 2500
SLOTS = 4
METER_PERIOD = 5000
METER_RANGE = 262_143_328_850  # In microjoules, where Linux's powercap wraps around.
IDLE_WATTS = 40


@dataclass
class Code:
    """Shares are those of the slots. The execution units take what is left."""
    microseconds: int
    useful: float
    frontend: float
    speculation: float
    memory: float
    levels: tuple[float, ...]  # L1, L2, L3, main memory and stores, as shares of `memory`.
    flops_per_cycle: float
    misses_per_cycle: float
    watts: int


CACHED = (0.6, 0.2, 0.1, 0, 0.1)
CODES = {
    "read_mesh": Code(150_000, 0.4, 0.3, 0.1, 0.1, CACHED, 0, 0.0002, 20),
    "gather_neighbours": Code(30_000, 0.12, 0.04, 0.02, 0.7, (0.05, 0.05, 0.15, 0.7, 0.05), 0.15, 0.02, 35),
    "compute_fluxes": Code(20_000, 0.66, 0.05, 0.01, 0.08, CACHED, 7, 0.002, 60),
    "apply_limiter": Code(9_000, 0.33, 0.2, 0.32, 0.06, CACHED, 0.5, 0.001, 40),
    "write_result": Code(80_000, 0.35, 0.25, 0.05, 0.25, (0.2, 0.1, 0.1, 0.1, 0.5), 0, 0.003, 20),
    "MPI_Allreduce": Code(100, 0.45, 0.15, 0.02, 0.2, CACHED, 0, 0.0001, 30),
}
STALLS = "CYCLE_ACTIVITY:STALLS_"


def count(code: Code, cycles: float, turn: int) -> dict[str, float]:
    """The counters that are always on, and those of the set whose turn it is."""
    slots = SLOTS * cycles
    backend = 1 - code.useful - code.frontend - code.speculation
    l1, l2, l3, dram, stores = (cycles * code.memory * share for share in code.levels)
    always = {"PAPI_TOT_CYC": cycles, "PAPI_TOT_INS": 0.9 * code.useful * slots}
    return always | [
        {"UOPS_RETIRED:RETIRE_SLOTS": code.useful * slots,
         "UOPS_ISSUED:ANY": (code.useful + code.speculation / 2) * slots,
         "INT_MISC:RECOVERY_CYCLES": code.speculation / 2 * cycles,
         "IDQ_UOPS_NOT_DELIVERED:CORE": code.frontend * slots,
         "PAPI_DP_OPS": code.flops_per_cycle * cycles, "PAPI_L3_TCM": code.misses_per_cycle * cycles},
        {STALLS + "MEM_ANY": l1 + l2 + l3 + dram, STALLS + "TOTAL": backend * cycles - stores - 0.04 * cycles,
         "EXE_ACTIVITY:BOUND_ON_STORES": stores, "EXE_ACTIVITY:1_PORTS_UTIL": 0.02 * cycles,
         "EXE_ACTIVITY:2_PORTS_UTIL": 0.02 * cycles / code.useful},
        {STALLS + "L1D_MISS": l2 + l3 + dram, STALLS + "L2_MISS": l3 + dram, STALLS + "L3_MISS": dram,
         "IDQ_UOPS_NOT_DELIVERED:CYCLES_0_UOPS_DELIV_CORE": 0.6 * code.frontend * cycles,
         "BR_MISP_RETIRED:ALL_BRANCHES": code.speculation * cycles / 15,
         "MACHINE_CLEARS:COUNT": code.speculation * cycles / 300},
    ][turn]


@dataclass
class Rank:
    number: int
    now: int = 0
    counting: set[str] = field(default_factory=set)
    calls: list[tuple[int, int, str]] = field(default_factory=list)
    rows: list[list[object]] = field(default_factory=list)

    def run(self, name: str, end: int, turn: int) -> None:
        is_mpi = name.startswith("MPI_")
        self.rows.append(["all_to_all" if is_mpi else "call", self.number, self.now, end, name, "", "", "",
                          8 if is_mpi else ""])
        counts = count(CODES[name], (end - self.now) * CYCLES_PER_MICROSECOND, turn)
        for counter, value in counts.items():
            if counter not in self.counting:
                self.rows.append(["counter", self.number, self.now, "", counter, "gap"])
            self.rows.append(["counter", self.number, end, "", counter, round(value)])
        self.counting = set(counts)
        self.calls.append((self.now, end, name))
        self.now = end

    def work(self, name: str, factor: float, turn: int) -> None:
        self.run(name, self.now + round(CODES[name].microseconds * factor * random.uniform(0.99, 1.01)), turn)


def simulate() -> list[Rank]:
    ranks = [Rank(number) for number in range(RANKS)]
    for rank in ranks:
        rank.work("read_mesh", 1, rank.number % 3)
    for step in range(STEPS):
        for rank in ranks:
            start = rank.now
            rank.work("gather_neighbours", 1.4 if rank.number == 3 else 1, step % 3)
            rank.work("compute_fluxes", 1, step % 3)
            rank.work("apply_limiter", 2 if 14 <= step < 20 else 1, step % 3)
            rank.rows.append(["call", rank.number, start, 0, "timestep"])
        end = max(rank.now for rank in ranks) + CODES["MPI_Allreduce"].microseconds
        for rank in ranks:
            rank.rows[-1][3] = end
            rank.run("MPI_Allreduce", end, step % 3)
    for rank in ranks:
        rank.work("write_result", 1, rank.number % 3)
    return ranks


def read_meter(ranks: list[Rank], reader: Rank) -> list[list[object]]:
    """Each rank reads the one meter of its node, which wraps around on the way."""
    calls = [call for rank in ranks if rank.number // RANKS_PER_NODE == reader.number // RANKS_PER_NODE
             for call in rank.calls]
    return [["counter", reader.number, time, "", "package energy",
             (METER_RANGE - 100_000_000 + IDLE_WATTS * time
              + sum(CODES[name].watts * max(0, min(time, end) - start) for start, end, name in calls)) % METER_RANGE]
            for time in [*range(0, reader.now, METER_PERIOD), reader.now]]


def sample_loads(rank: Rank) -> list[list[object]]:
    loads = {"gather_neighbours": [("cells.state", 320, "Local RAM")] * 3 + [("neighbour_index", 45, "L3")] * 2,
             "compute_fluxes": [("fluxes", 6, "L1")]}
    return [[random.randrange(start, end), rank.number, *load]
            for start, end, name in rank.calls for load in loads.get(name, [])]


def write(name: str, header: str, rows: list[list[object]]) -> None:
    with open(Path(__file__).with_name(name), "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows])


def main() -> None:
    random.seed(1)
    ranks = simulate()
    names = {name: None for turn in range(3) for name in count(CODES["read_mesh"], 1, turn)}
    rows: list[list[object]] = [["define_format", "", "", "", "", 2]]
    rows += [["define_counter", "", "", "", name, "", "mode: 'relative', timing: 'since_last'"] for name in names]
    rows.append(["define_counter", "", "", "", "package energy", "", "unit: 'uJ', mode: 'accumulated'"])
    rows += [["define_process", rank.number, "", "", f"Rank {rank.number}", "",
              f"node: 'node{rank.number // RANKS_PER_NODE}'"] for rank in ranks]
    rows += [row for rank in ranks for row in rank.rows + read_meter(ranks, rank)]
    write("made-up-counters.csv", "event_type,process,start (us),end (us),name,value,attributes,peer,bytes", rows)
    write("made-up-loads.csv", "time (us),rank,variable,latency,level",
          [row for rank in ranks for row in sample_loads(rank)])


if __name__ == "__main__":
    main()
