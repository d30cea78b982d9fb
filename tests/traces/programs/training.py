"""training.py NAME [mended]: records four ranks of PyTorch over gloo, with noise and one planted fault.

The models are tiny, and sleeping stands in for most of the computing. The noise is seeded."""
import gzip, os, random, sys, tempfile, time
from pathlib import Path

import torch, torch.distributed as dist, torch.multiprocessing as mp
from torch import nn
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.nn.parallel import DistributedDataParallel
from torch.profiler import ProfilerActivity, profile, record_function, schedule

RANKS, WARMUP, WIDTH, BATCH, MICROBATCHES = 4, 3, 32, 4, 4


def spend(name: str, ms: float, noise_ms: float = 0) -> None:
    if ms:
        with record_function(name):
            time.sleep((ms + random.uniform(0, noise_ms)) / 1000)


class Block(nn.Module):
    def __init__(self, ms: float, noise_ms: float, fault_ms: float = 0):
        super().__init__()
        self.linear, self.ms, self.noise_ms, self.fault_ms = nn.Linear(WIDTH, WIDTH), ms, noise_ms, fault_ms

    def forward(self, x):
        spend("mlp", self.ms, self.noise_ms)
        spend("slow_attention", self.fault_ms)
        return self.linear(x).relu()


class Images(torch.utils.data.Dataset):
    def __init__(self, ms: float, fault_ms: float):
        self.ms, self.fault_ms = ms, fault_ms

    def __len__(self):
        return 1000

    def __getitems__(self, indices):
        spend("read_files", self.ms, self.ms / 2)
        spend("decode_images", self.fault_ms)
        return list(torch.randn(len(indices), WIDTH))


def training_step(model, next_batch=lambda: torch.randn(BATCH, WIDTH), synchronise=lambda: None):
    optimiser = torch.optim.SGD(model.parameters(), lr=0.01)

    def step():
        batch = next_batch()
        optimiser.zero_grad()
        model(batch).square().mean().backward()
        synchronise()
        optimiser.step()
    return step


def ddp_loader(rank, fault):
    batches = iter(torch.utils.data.DataLoader(Images(4, fault(1, 70)), batch_size=BATCH))
    return training_step(DistributedDataParallel(Block(50 if rank == 3 else 30, 10)), lambda: next(batches))


def ddp_forward(rank, fault):
    return training_step(DistributedDataParallel(nn.Sequential(Block(20, 8), Block(20, 8, fault(3, 55)))))


def ddp_healthy(rank, fault):
    return training_step(DistributedDataParallel(nn.Sequential(Block(70, 4), Block(70, 4))))


def fsdp_straggler(rank, fault):
    model, mesh = nn.Sequential(Block(40, 12, fault(2, 110)), Block(40, 12)), init_device_mesh("cpu", (RANKS,))
    for module in (*model, model):
        fully_shard(module, mesh=mesh)
    return training_step(model)


def pipeline_stage(rank, fault):
    stage = Block(8, 4, fault(2, 18))
    optimiser = torch.optim.SGD(stage.parameters(), lr=0.01)

    def receive(peer):
        tensor = torch.empty(BATCH, WIDTH)
        dist.recv(tensor, peer)
        return tensor

    def step():
        optimiser.zero_grad()
        passes = []
        for _ in range(MICROBATCHES):
            x = (receive(rank - 1) if rank else torch.randn(BATCH, WIDTH)).requires_grad_()
            passes.append((x, y := stage(x)))
            if rank < RANKS - 1:
                dist.send(y.detach(), rank + 1)
        for x, y in passes:
            y.backward(receive(rank + 1) if rank < RANKS - 1 else y.detach())
            spend("mlp_backward", 5, 2)
            if rank:
                dist.send(x.grad, rank - 1)
        optimiser.step()
    return step


def two_groups(rank, fault):
    tensor_group = [dist.new_group(pair) for pair in ([0, 1], [2, 3])][rank // 2]
    data_group = [dist.new_group(pair) for pair in ([0, 2], [1, 3])][rank % 2]
    model = nn.Sequential(Block(20, 8, fault(1, 60)), Block(20, 8))

    def sum_shards(module, inputs, output):
        total = output.detach().clone()
        dist.all_reduce(total, group=tensor_group)
        return output + (total - output.detach())

    for block in model:
        block.register_forward_hook(sum_shards)
    return training_step(DistributedDataParallel(model, process_group=data_group))


def train(rank: int, program, folder: Path, fixed: bool) -> None:
    torch.set_num_threads(1)
    steps = 4 if program in (fsdp_straggler, pipeline_stage) else 8
    random.seed(f"{program.__name__} {rank}")
    dist.init_process_group("gloo", init_method=f"file://{folder}/meeting", rank=rank, world_size=RANKS)
    step = program(rank, lambda slow, ms: ms if rank == slow and not fixed else 0)
    # The last step ends with the profiler.
    with profile(activities=[ProfilerActivity.CPU], record_shapes=True, schedule=schedule(wait=1, warmup=WARMUP - 1, active=steps, repeat=1)) as profiler:
        for number in range(WARMUP + steps):
            if number == WARMUP:
                start = time.monotonic()
            step()
            if number < WARMUP + steps - 1:
                profiler.step()
        (folder / f"{rank}.span").write_text(f"{start} {time.monotonic()}")
    dist.barrier()
    plain = folder / f"rank{rank}.json"
    profiler.export_chrome_trace(str(plain))
    plain.with_suffix(".json.gz").write_bytes(gzip.compress(plain.read_bytes()))
    plain.unlink()
    dist.destroy_process_group()


def run(program, fixed=False):
    folder = Path(tempfile.mkdtemp(dir=".", prefix=program.__name__))
    mp.start_processes(train, (program, folder, bool(fixed)), nprocs=RANKS, start_method="fork")
    stamps = []
    for path in folder.glob("*.span"):
        stamps += map(float, path.read_text().split())
        path.unlink()
    return round(max(stamps) - min(stamps), 4), folder


if __name__ == "__main__":
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    import torch._dynamo  # The optimiser would import it again in every rank.
    print(*run(globals()[sys.argv[1]], len(sys.argv) > 2))
