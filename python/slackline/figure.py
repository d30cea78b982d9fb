"""A figure that a notebook shows inline."""
import os
import struct
from collections.abc import Callable
from pathlib import Path

CSS_DPI = 96


class Figure:
    """`draw` gives the figure in a format. The PNG is drawn at once, so that a wrong option fails where it is written."""

    def __init__(self, draw: Callable[[str], bytes], dpi: int) -> None:
        self._dpi = dpi
        self._draw = draw
        self.png = draw("png")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an .svg, .pdf or .png file. All but the last need the trace to be open."""
        file = Path(path)
        format = file.suffix.removeprefix(".").lower()
        file.write_bytes(self.png if format == "png" else self._draw(format))

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """With the size that it has on paper, where a notebook would give each of its pixels one of the page's."""
        width: int = struct.unpack_from(">I", self.png, 16)[0]
        return self.png, {"width": round(width * CSS_DPI / self._dpi)}
