"""Puts the SQLite extension into the package. Meson builds it, in $SLACKLINE_BUILD or else in build-python."""
import os
import re
import subprocess
from pathlib import Path

import setuptools
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent.parent
TARGET = "app/extension/libslackline.so"


class BuildWithMeson(build_ext):  # type: ignore[misc]
    def get_ext_filename(self, name: str) -> str:
        """SQLite finds the entry point by the file's name, so that must have no tag of Python's."""
        return os.path.join(*name.split(".")) + ".so"

    def build_extension(self, extension: setuptools.Extension) -> None:
        folder = ROOT / os.environ.get("SLACKLINE_BUILD", "build-python")
        if not (folder / "build.ninja").exists():
            subprocess.run(["meson", "setup", folder, ROOT, "-Dgui=false", "-Ddebug=false"], check=True)
        subprocess.run(["ninja", "-C", folder, TARGET], check=True)
        destination = Path(self.get_ext_fullpath(extension.name))
        destination.parent.mkdir(parents=True, exist_ok=True)
        destination.write_bytes((folder / TARGET).read_bytes())


setuptools.setup(
    version=re.findall(r"\bversion: '(.+)'", (ROOT / "meson.build").read_text(encoding="utf-8"))[0],
    ext_modules=[setuptools.Extension("slackline.libslackline", sources=[])],
    cmdclass={"build_ext": BuildWithMeson},
)
