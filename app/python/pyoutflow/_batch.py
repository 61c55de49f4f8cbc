"""A batch's options, its progress bar and its temporary folder."""

import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeAlias

from ._errors import InputError, whole

File: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = bool | Callable[[float, int], object] | None
Trajectories: TypeAlias = bool | Literal["txt", "sqlite"]


class Scratch:
    """A folder that lasts as long as this object does, in the process that made it."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="pyoutflow-"))
        weakref.finalize(self, _remove, self.path, os.getpid())


def _remove(path: Path, owner: int) -> None:
    if os.getpid() == owner:
        shutil.rmtree(path, ignore_errors=True)


class Options:
    """A batch's keywords, checked, as the compiled module takes them."""

    def __init__(
        self,
        runs: int | Literal["auto"],
        precision: float,
        max_runs: int,
        threads: int | None,
        trajectories: Trajectories,
        fps: float,
        decisions: bool,
    ) -> None:
        self.runs = None if runs == "auto" else whole("runs", runs, 1, 1_000_000)
        self.precision, self.max_runs = precision, whole("max_runs", max_runs, 1, 1_000_000)
        self.threads, self.decisions = thread_count(threads), decisions
        self.trajectories, self.fps = trajectory_format(trajectories), fps
        self.scratch: Scratch | None = None

    def write_to(self, out: File | None, overwrite: bool, resume: bool, report: bool) -> None:
        self.kept = self.folder = None if out is None else Path(out).absolute()
        self.overwrite, self.resume, self.report = overwrite, resume, report and out is not None

    def need_folder(self) -> Path:
        """The user's folder, or else a temporary one."""
        if self.folder is None:
            self.scratch = Scratch()
            self.folder = self.scratch.path / "results"
        return self.folder


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole("threads", threads, 1, 1024)


def trajectory_format(wanted: Trajectories) -> str | None:
    if wanted not in (True, False, "txt", "sqlite"):
        raise InputError(f'`trajectories` must be True, False, "txt" or "sqlite", not {wanted!r}')
    return wanted if isinstance(wanted, str) else "txt" if wanted else None


@contextmanager
def shown(progress: Progress, name: str) -> Iterator[Callable[[float, int], object]]:
    """What is to be told how many runs are done, of how many."""
    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if callable(progress):
        yield progress
    elif not (is_watched if progress is None else progress):
        yield lambda done, runs: None
    else:
        from tqdm import tqdm

        style = "{desc}: {percentage:3.0f}%|{bar}| {n:.0f} of {total} runs, {remaining} left"
        unasked = progress is None
        with tqdm(desc=name, total=1, bar_format=style, delay=unasked, leave=not unasked) as bar:

            def tell(done: float, runs: int) -> None:
                bar.total = max(runs, 1)
                bar.update(done - bar.n)

            yield tell
