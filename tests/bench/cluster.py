"""slackline-index under Open MPI, with one thread for each rank."""
import shutil
from functools import partial
from pathlib import Path

from measuring import Bench, Outcome, row
from storing import size_of, speedup_row

MIB = 2**20


def index(bench: Bench, trace: Path, ranks: int, watch_memory: bool = False) -> Outcome:
    shutil.rmtree(bench.folder / "run.slx", ignore_errors=True)
    return bench.run(["env", "SLACKLINE_THREADS=1", "HWLOC_COMPONENTS=-gl", "mpirun", "--allow-run-as-root", "--oversubscribe",
                      "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo",
                      "--mca", "odls_base_sigkill_timeout", "0", "-n", str(ranks),
                      bench.build / "app" / "index" / "slackline-index", trace, "-o", bench.folder / "run.slx"], watch_memory)


def measure_cluster(bench: Bench, trace: Path, label: str) -> None:
    got = bench.medians({str(ranks): partial(index, bench, trace, ranks) for ranks in (1, 2)})
    speedup_row(f"`slackline-index`, {label}: 2 ranks", got["2"].seconds, got["1"].seconds, "1", 1.6)
    alone, of_many = (index(bench, trace, ranks, True).private_bytes for ranks in (1, 16))
    row("Peak private memory of the largest of 16 ranks",
        f"{of_many / alone:.2f} × that of 1 rank ({of_many / MIB:.0f} against {alone / MIB:.0f} MiB)", "< 0.25 ×",
        of_many < alone / 4)
    n_events = bench.run([bench.program("otf2-floor"), trace]).numbers()[1]
    row("The index, with its graph and waits", f"{size_of(bench.folder / 'run.slx') / n_events:.1f} bytes an event")
