"""Pictures and films, which show themselves in a notebook."""

import base64
import io
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ._errors import InputError, whole

Format = Literal["png", "svg"]


@dataclass(frozen=True)
class Picture:
    """One moment of a run."""

    data: bytes = field(repr=False)
    """The bytes of its file."""
    format: Format
    """The kind of that file."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file whose name ends as its format does."""
        _save(self.data, self.format, Path(path))

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None


@dataclass(frozen=True)
class Film:
    """A run as a GIF."""

    data: bytes = field(repr=False)
    """The bytes of its file."""

    @staticmethod
    def of(pictures: Iterable[Picture], fps: float = 10) -> "Film":
        """Joins PNG pictures, such as those that `Simulation.plot` gave along a steered run."""
        from PIL import Image

        stills = list(pictures)
        if not stills or any(it.format != "png" for it in stills) or not 1 <= fps <= 50:
            raise InputError("a film needs PNG pictures, and from 1 to 50 of them a second")
        frames = (Image.open(io.BytesIO(it.data)).convert("RGB") for it in stills)
        gif = io.BytesIO()
        next(frames).save(
            gif, "GIF", save_all=True, append_images=frames, duration=1000 / fps, loop=0
        )
        return Film(gif.getvalue())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file whose name ends in `.gif`."""
        _save(self.data, "gif", Path(path))

    def _repr_html_(self) -> str:
        return (
            f'<img alt="A run" src="data:image/gif;base64,{base64.b64encode(self.data).decode()}">'
        )


class Look:
    """What a picture shows, as the compiled module takes it."""

    def __init__(
        self,
        floor: str | None,
        colour: str | None,
        overlays: Sequence[str],
        size: tuple[int, int],
        format: Format = "png",
    ) -> None:
        if format not in ("png", "svg"):
            raise InputError(f'`format` must be "png" or "svg", not {format!r}')
        self.floor, self.colour, self.svg = floor, colour, format == "svg"
        self.overlays = [overlays] if isinstance(overlays, str) else list(overlays)
        self.size = [whole("size", side, 320, 8192) for side in size]


def _save(data: bytes, format: str, path: Path) -> None:
    if path.suffix.lower() != f".{format}":
        raise InputError(f"{path}: the name must end in .{format}")
    path.write_bytes(data)
