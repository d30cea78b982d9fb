"""Opening the files of a distributed PyTorch run, beside a bare pass of yajl."""
from functools import partial
from itertools import count
from pathlib import Path
from typing import Iterator

from measuring import Bench, ratio_row, row

RANKS = 8
FILE_SIZE = 250 * 10**6
LAYERS = 400
PID = 2910249
OPERATORS = ("addmm", "gelu", "layer_norm", "softmax", "bmm", "dropout", "add_", "mul")


def stamp(nanoseconds: int) -> str:
    return f"{nanoseconds // 1000}.{nanoseconds % 1000:03}"


def call(category: str, name: str, start: int, length: int, arguments: str, stream: int | None = None) -> str:
    """Laid out as PyTorch's profiler does it."""
    pid, tid = (PID, PID) if stream is None else (0, stream)
    return (f'\n  {{\n    "ph": "X", "cat": "{category}", "name": "{name}", "pid": {pid}, "tid": {tid},\n'
            f'    "ts": {stamp(start)}, "dur": {stamp(length)},\n    "args": {{\n      {arguments}\n    }}\n  }},')


def flow(phase: str, serial: int, pid: int, tid: int, time: int) -> str:
    return (f'\n  {{\n    "ph": "{phase}", "id": {serial}, "pid": {pid}, "tid": {tid}, "ts": {stamp(time)},\n'
            '    "cat": "ac2g", "name": "ac2g"\n  },')


def layer(index: int, serial: int, start: int) -> Iterator[str]:
    """Python frames around operators around one launch, in about the mix of a trace with stacks and shapes."""
    name, width = OPERATORS[index % len(OPERATORS)], 256 << index % 5
    for depth, frame in enumerate(("torch/nn/modules/module.py(1755): _call_impl", f"model/layers.py(88): {name}")):
        yield call("python_function", frame, start + depth * 100, 39_000 - depth * 200,
                   f'"Python parent id": {2 * serial}, "Python id": {2 * serial + 1 + depth}, "Ev Idx": {5 * serial + depth}')
    for depth, operator in enumerate((name, "empty", "copy_")):
        yield call("cpu_op", f"aten::{operator}", start + 1000 + depth * 3000, 2500 if depth else 30_000,
                   f'"External id": {3 * serial + depth},"Record function id": 0, "Concrete Inputs": ["", "", "1"], '
                   f'"Input type": ["float", "float", "Scalar"], "Input Strides": [[{width}, 1], [1], []], '
                   f'"Input Dims": [[64, {width}], [{width}], []], "Ev Idx": {5 * serial + 2 + depth}')
    yield call("cuda_runtime", "cudaLaunchKernel", start + 20_000, 5000 + serial % 999,
               f'"External id": {3 * serial}, "cbid": 211, "correlation": {serial}')
    yield flow("s", serial, PID, PID, start + 20_000)
    kernel = f"void at::native::vectorized_elementwise_kernel<4, at::native::{name}_functor<float>, std::array<char*, 3> >"
    stream, more = 7, ""
    if index % 50 == 49:
        kernel, stream = "ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevKernelArgsStorage<4096ul>)", 20
        more = (f', "Collective name": "allreduce", "In msg nelems": 6563840, "Group size": {RANKS}, '
                f'"Process Group Name": "0", "Process Group Ranks": "{list(range(RANKS))}"')
    yield call("kernel", kernel, start + 30_000, 20_000 + serial % 9999,
               f'"External id": {3 * serial}, "queued": 0, "device": 0, "context": 1, "stream": {stream}, '
               f'"correlation": {serial}, "registers per thread": 32, "shared memory": 0, "blocks per SM": 4.740741, '
               f'"warps per SM": 18.962963, "grid": [{width}, 1, 1], "block": [128, 1, 1], '
               f'"est. achieved occupancy %": 30{more}', stream)
    yield flow("f", serial, 0, stream, start + 30_000)


def write_rank(path: Path, rank: int, size: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        written = file.write(f'{{\n  "schemaVersion": 1,\n  "distributedInfo": {{"backend": "nccl", "rank": {rank}, '
                             f'"world_size": {RANKS}}},\n  "baseTimeNanoseconds": 1711964646000000000,\n  "traceEvents": [')
        for step in count():
            start = 4458677083132704 + step * LAYERS * 40_000 + rank * 13
            written += file.write(call("user_annotation", f"ProfilerStep#{step}", start, LAYERS * 40_000 - 1, '"Ev Idx": 0'))
            for index in range(LAYERS):
                written += file.write("".join(layer(index, step * LAYERS + index + 1, start + index * 40_000 + 10)))
            if written >= size:
                break
        file.write('\n  {"name": "Record Window End", "ph": "i", "s": "g", "pid": "", "tid": "", '
                   '"ts": 4458699083132.704}\n  ]\n}\n')


def ranks(folder: Path, size: int) -> list[Path]:
    paths = [folder / f"pytorch-{size}-rank{rank}.json" for rank in range(RANKS)]
    for rank, path in enumerate(paths):
        if not path.exists():
            write_rank(path, rank, size)
    return paths


def pytorch(bench: Bench) -> None:
    paths = ranks(bench.folder, FILE_SIZE)
    got = bench.medians({"floor": partial(bench.run, [bench.program("yajl-floor"), *paths]),
                         "profile": partial(bench.cold, bench.cli("profile", *paths))})
    ratio_row(f"First `profile` of {RANKS} PyTorch files of 250 MB", got["profile"].seconds, got["floor"].seconds,
              "`yajl-floor`", 0.8)
    share = got["profile"].resident_bytes / got["floor"].numbers()[0]
    row("Its peak resident memory", f"{share:.2f} × their size", "≤ 0.25 ×", share <= 0.25)
