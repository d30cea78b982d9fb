"""Installs the Python package with pip, and uses it outside the checkout. Prints TAP."""
import base64
import io
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import nbclient
import nbformat
import pandas

if TYPE_CHECKING:
    from slackline import Trace

SOURCE = Path(os.environ["G_TEST_SRCDIR"])
BUILD = Path(os.environ["G_TEST_BUILDDIR"])
EXAMPLES = SOURCE / "data/examples"


def install(folder: Path) -> None:
    """From a copy, since pip leaves files beside what it builds."""
    shutil.copytree(SOURCE / "python", folder / "checkout/python", ignore=shutil.ignore_patterns("build", "*.egg-info"))
    shutil.copy(SOURCE / "meson.build", folder / "checkout")
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-build-isolation", "--no-index", "--no-deps",
                    "--target", folder / "site", folder / "checkout/python"],
                   env=os.environ | {"SLACKLINE_BUILD": str(BUILD)}, stdout=sys.stderr, check=True)
    shutil.rmtree(folder / "checkout")
    sys.path.insert(0, str(folder / "site"))
    os.environ.update(PYTHONPATH=str(folder / "site"), IPYTHONDIR=str(folder), JUPYTER_RUNTIME_DIR=str(folder),
                      JUPYTER_DATA_DIR=str(folder))


def command(*words: str | Path) -> str:
    return subprocess.run([BUILD / "app/cli/slackline-cli", *words], check=True, capture_output=True, text=True).stdout


def assert_as_printed(frame: pandas.DataFrame, *words: str | Path) -> None:
    printed = pandas.read_csv(io.StringIO(command(*words, "--format=csv")))
    assert len(printed) > 0
    pandas.testing.assert_frame_equal(pandas.read_csv(io.StringIO(frame.to_csv(index=False))), printed, check_dtype=False)


def test_views_are_those_of_the_command_line(trace: "Trace") -> None:
    pipeline = EXAMPLES / "pipeline"
    assert_as_printed(trace.view("profile", from_="0.2s", processes="1-2"), "profile", pipeline, "--from=0.2s", "--processes=1-2")
    assert_as_printed(trace.view("whatif", scale=["refine_mesh=0.5", "MPI_Init=0"], ideal_network=True, by=None),
                      "whatif", pipeline, "--scale=refine_mesh=0.5", "--scale=MPI_Init=0", "--ideal-network")
    assert_as_printed(trace.view("compare", EXAMPLES / "lammps"), "compare", pipeline, EXAMPLES / "lammps")
    assert_as_printed(trace.table("findings"), "diagnose", pipeline)


def test_figures_are_those_of_the_command_line(trace: "Trace") -> None:
    trace.figure("waits", title="It's", size="column").save("ours.svg")
    command("export", "waits", EXAMPLES / "pipeline", "--title=It's", "--size=column", "-o", "exported.svg")
    assert Path("ours.svg").read_bytes() == Path("exported.svg").read_bytes()


def test_gaps_notes_and_errors(trace: "Trace") -> None:
    import slackline
    assert trace.query("SELECT ? AS n UNION ALL SELECT NULL", [2**62 + 1]).n[0] == 2**62 + 1
    gpus = trace.table("gpus")
    assert gpus.empty and "idle_s" in gpus.columns and "is empty" in gpus.attrs["notes"][0]
    try:
        trace.view("profile", colour="red")
    except slackline.Error as error:
        assert "--colour" in str(error)
    else:
        raise AssertionError("A wrong option was taken.")


def test_notebook(trace: "Trace") -> None:
    notebook = nbformat.read(EXAMPLES / "notebook.ipynb", as_version=4)
    shutil.copytree(EXAMPLES / "pipeline", "pipeline")
    nbclient.execute(notebook, timeout=200)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("refine_mesh" in data.get("text/html", "") for data in shown)
    pictures = [base64.b64decode(data["image/png"]) for data in shown if "image/png" in data]
    assert len(pictures) == 2 and all(picture.startswith(b"\x89PNG") for picture in pictures)


def main() -> None:
    tests = [test for name, test in globals().items() if name.startswith("test_")]
    print(f"1..{len(tests)}")
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        install(Path(folder))
        import slackline
        with slackline.open(EXAMPLES / "pipeline") as trace:
            for number, test in enumerate(tests, 1):
                test(trace)
                print(f"ok {number} {test.__name__}")


if __name__ == "__main__":
    main()
