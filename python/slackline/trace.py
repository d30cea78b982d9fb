"""An open trace: a connection of sqlite3 with the extension loaded."""
from __future__ import annotations

import logging
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas

from slackline.figure import Figure

EXTENSION = Path(__file__).with_name("libslackline.so")

File = str | os.PathLike[str]
Value = str | float | os.PathLike[str]
Option = Value | Sequence[Value] | bool | None

_log = logging.getLogger("slackline")


class Error(Exception):
    """A trace that cannot be read, a wrong option or query, or a view that the trace cannot fill."""


def _words(files: Sequence[File], options: Mapping[str, Option]) -> list[str]:
    """As on the command line. `from_` stands for --from, True for a flag, and a list for a repeated option."""
    words = [os.path.abspath(file) for file in files]
    for keyword, given in options.items():
        name = "--" + keyword.rstrip("_").replace("_", "-")
        if given is True:
            words.append(name)
        elif given is not None and given is not False:
            values = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
            words.extend(f"{name}={os.fspath(value) if isinstance(value, os.PathLike) else value}" for value in values)
    return words


def _quote(text: str, mark: str) -> str:
    return mark + text.replace(mark, 2 * mark) + mark


def _series(values: Sequence[object]) -> pandas.Series:
    """Whole numbers with gaps stay whole: as floats, addresses and ids would lose digits."""
    kinds = set(map(type, values))
    return pandas.Series(values, dtype="Int64" if kinds == {int, type(None)} else None if values else object)


@contextmanager
def _own_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise Error(str(error)) from None


class Trace:
    """Made by `open`. Notes on a result are in its `attrs["notes"]`, and are logged as warnings."""

    def __init__(self, files: Sequence[File], options: Mapping[str, Option]) -> None:
        if not hasattr(sqlite3.Connection, "enable_load_extension"):
            raise Error("This Python's sqlite3 cannot load extensions. Those of Debian and conda-forge can.")
        self.connection = sqlite3.connect(":memory:", isolation_level=None)
        with _own_errors():
            self.connection.enable_load_extension(True)
            self.connection.load_extension(str(EXTENSION))
            self.connection.enable_load_extension(False)
        self.name = str(self._call("slackline_open", _words(files, options)))

    def _take_notes(self) -> list[str]:
        text: str | None = self.connection.execute("SELECT slackline_notes()").fetchone()[0]
        notes = text.split("\n") if text else []
        for note in notes:
            _log.warning("%s", note)
        return notes

    def _call(self, function: str, words: Sequence[str]) -> object:
        with _own_errors():
            # As bytes, since the name of a file need not be UTF-8.
            cursor = self.connection.execute(f"SELECT {function}({', '.join('?' * len(words))})",
                                             [os.fsencode(word) for word in words])
            result: object = cursor.fetchall()[0][0]
            self._take_notes()
        return result

    def query(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> pandas.DataFrame:
        """The result of a statement over the SQL tables."""
        with _own_errors():
            cursor = self.connection.execute(sql, parameters)
            names = [column[0] for column in cursor.description or ()]
            columns = list(zip(*cursor.fetchall())) or [()] * len(names)
            notes = self._take_notes()
        frame = pandas.DataFrame({index: _series(values) for index, values in enumerate(columns)})
        frame.columns = names
        frame.attrs["notes"] = notes
        return frame

    def table(self, name: str) -> pandas.DataFrame:
        """A whole SQL table. `slackline_tables` lists them, and `slackline_views` the views."""
        return self.query(f"SELECT * FROM {_quote(name, '`')}")

    def view(self, name: str, /, *other_runs: File, **options: Option) -> pandas.DataFrame:
        """What `slackline-cli NAME --format csv` prints."""
        arguments = ", ".join(_quote(word, "'") for word in [name, *_words(other_runs, options)])
        with _own_errors():
            self.connection.execute(f"CREATE VIRTUAL TABLE temp.slackline_result USING slackline({arguments})")
            try:
                return self.table("slackline_result")
            finally:
                self.connection.execute("DROP TABLE temp.slackline_result")

    def figure(self, name: str, /, *other_runs: File, dpi: int = 192, **options: Option) -> Figure:
        """What `slackline-cli export NAME` writes."""
        words = [name, *_words(other_runs, options)]

        def draw(format: str) -> bytes:
            figure = self._call("slackline_figure", [format, *words, *([f"--dpi={dpi}"] if format == "png" else [])])
            assert isinstance(figure, bytes)
            return figure

        return Figure(draw, dpi)

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Trace:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<slackline.Trace {self.name!r}>"


def open(*files: File, **options: Option) -> Trace:
    """Opens the files or the folder of one run, with the command line's options for reading and selecting."""
    return Trace(files, options)
