"""What batches and sweeps found."""

from __future__ import annotations

import html
import io
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._batch import Scratch
from ._errors import InputError, one_of, whole

if TYPE_CHECKING:
    import pandas as pd
    import pedpy

TABLES = ("runs", "people", "crossings", "clearing", "lifts", "gauges", "records", "decisions")
# The columns of names, which stay text even if they look like numbers or like "NA".
NAMES = (
    *("population", "type", "floor", "exit", "end_floor", "lift", "line", "name", "gauge"),
    *("collection", "behaviour", "folder", "discounted"),
)


def frame(text: str) -> pd.DataFrame:
    import pandas as pd

    kinds = dict.fromkeys(NAMES, str)
    table = pd.read_csv(
        io.StringIO(text), dtype=kinds, keep_default_na=False, na_values=[""], low_memory=False
    )
    for column in table.columns.intersection(list(NAMES)):
        names = table[column].dropna().unique()
        if len(names) == 0:
            table[column] = table[column].astype(float if len(table) else object)
        # The file has a ' before whatever a spreadsheet would take for a formula.
        guarded = [it for it in names if it[0] == "'" and it[1:].lstrip()[:1] in tuple("=+-@")]
        if guarded:
            table[column] = table[column].replace({it: it[1:] for it in guarded})
    return table


class Copy:
    """Results that were pickled whole, in the place of the compiled module's."""

    def __init__(self, results: _native.Results | Copy) -> None:
        self._summary, self._passed = results.summary(), results.passed()
        self._tables: dict[str, str | InputError] = {}
        for name in TABLES:
            try:
                self._tables[name] = results.table(name)
            except InputError as absent:
                self._tables[name] = absent
        self._files: dict[int, dict[str, bytes]] = {}
        # A stepped run has any number, and a batch's are counted from 1.
        for run in (int(row.partition(",")[0]) for row in self.table("runs").splitlines()[1:]):
            with suppress(InputError):
                self._files[run] = {it.name: it.read_bytes() for it in results.trajectories(run)}

    def summary(self) -> str:
        return self._summary

    def passed(self) -> bool | None:
        return self._passed

    def table(self, name: str) -> str:
        table = self._tables[name]
        if isinstance(table, InputError):
            raise InputError(*table.args)
        return table

    @cached_property
    def _scratch(self) -> Scratch:
        return Scratch()

    def trajectories(self, run: int) -> list[Path]:
        if run not in self._files:
            raise InputError(f"there are no trajectories of run {run}")
        folder = self._scratch.path / str(run)
        if not folder.exists():
            folder.mkdir()
            for name, content in self._files[run].items():
                (folder / name).write_bytes(content)
        return [folder / name for name in self._files[run]]


class Results:
    """What a batch or a stepped run found. The tables are those of a result folder.

    That someone did not get out is a result and no error: see `summary["incomplete_runs"]` and
    `warnings`. Results can be pickled, with their trajectories.
    """

    folder: Path | None
    """The result folder, if one was asked for."""

    def __init__(
        self,
        found: _native.Results | Copy,
        folder: Path | None = None,
        surfaces: Sequence[str] = (),
        scratch: Scratch | None = None,
    ) -> None:
        self._found, self.folder = found, folder
        self._surfaces, self._scratch = list(surfaces), scratch

    @staticmethod
    def open(folder: str | os.PathLike[str]) -> Results:
        """Reads the folder of a finished batch, of this or an earlier release."""
        path = Path(folder).absolute()
        return Results(_native.Results(path), path)

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, (Copy(self._found), self.folder, self._surfaces)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """All the figures, as `summary.json` has them."""
        return dict(json.loads(self._found.summary()))

    @property
    def passed(self) -> bool | None:
        """The verdict against the available time and the tenability limits, if there is one."""
        return self._found.passed()

    @property
    def warnings(self) -> list[str]:
        """What a reader of these results must know."""
        return list(self.summary["warnings"])

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run."""
        return frame(self._found.table("runs"))

    @cached_property
    def people(self) -> pd.DataFrame:
        """A row for each person of each run."""
        return frame(self._found.table("people"))

    @cached_property
    def crossings(self) -> pd.DataFrame:
        """A row for each crossing of an exit, a door or a stair."""
        return frame(self._found.table("crossings"))

    @cached_property
    def clearing(self) -> pd.DataFrame:
        """When each floor and each room was clear."""
        return frame(self._found.table("clearing"))

    @cached_property
    def lifts(self) -> pd.DataFrame:
        """A row for each stop of a lift."""
        return frame(self._found.table("lifts"))

    @cached_property
    def gauges(self) -> pd.DataFrame:
        """What each `[[gauge]]` measured, once a second."""
        return frame(self._found.table("gauges"))

    @cached_property
    def records(self) -> pd.DataFrame:
        """What behaviours recorded."""
        return frame(self._found.table("records"))

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """A row for each change of strategy, if the batch was run with `decisions=True`."""
        return frame(self._found.table("decisions"))

    def trajectory(self, floor: str | None = None, run: int | None = None) -> pedpy.TrajectoryData:
        """The tracks on a floor or a stair in one run, by default the first.

        The batch must have been run with `trajectories=True`.
        """
        import pandas as pd
        import pedpy

        number = int(self.runs["run"][0]) if run is None else whole("run", run, 1)
        if self.folder is None and self._scratch is None and not isinstance(self._found, Copy):
            raise InputError("no trajectories were kept: pass `trajectories=True`")
        files = self._found.trajectories(number)
        by_name = dict(zip(self._surfaces or [it.stem for it in files], files, strict=True))
        file = by_name[one_of("floor or stair", floor, by_name)]
        if file.suffix == ".sqlite":
            return pedpy.load_trajectory_from_jupedsim_sqlite(trajectory_file=file)
        with file.open() as text:
            rate, _, first = text.readline(), text.readline(), text.readline()
        if first:
            return pedpy.load_trajectory(trajectory_file=file)
        # PedPy refuses the file of a floor that nobody was on.
        kinds = {"id": "int64", "frame": "int64", "x": "float64", "y": "float64"}
        nobody = pd.DataFrame(columns=list(kinds)).astype(kinds)
        return pedpy.TrajectoryData(data=nobody, frame_rate=float(rate.split()[-1]))

    def _headline(self) -> str:
        runs, mean = self.summary["runs"], self.summary["egress_time"]["mean"]
        parts = [f"{runs} run{'s' * (runs != 1)}"]
        parts += [] if mean is None else [f"mean egress time {mean:.1f} s"]
        if incomplete := self.summary["incomplete_runs"]:
            parts.append(f"{incomplete} with people left inside")
        parts += [] if self.passed is None else ["passed" if self.passed else "failed"]
        return ", ".join(parts)

    def __repr__(self) -> str:
        return f"<Results: {self._headline()}>"

    def _repr_html_(self) -> str:
        notes = "".join(f"<li>{html.escape(warning)}</li>" for warning in self.warnings)
        return f"<p><b>{self._headline()}</b></p><ul>{notes}</ul>"


class Sweep(Sequence[Results]):
    """The results of each combination of a sweep, in the order of the rows of `table`."""

    folder: Path | None
    """The sweep's folder, if one was asked for."""

    def __init__(self, table: str, batches: list[Results], folder: Path | None) -> None:
        self._table, self._batches, self.folder = table, batches, folder

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each combination, with its difference from the first, as `sweep.csv`."""
        return frame(self._table)

    def __len__(self) -> int:
        return len(self._batches)

    def __iter__(self) -> Iterator[Results]:
        return iter(self._batches)

    def __getitem__(self, index: Any) -> Any:
        return self._batches[index]

    def __repr__(self) -> str:
        return f"<Sweep: {len(self)} combinations>"

    def _repr_html_(self) -> str:
        return str(self.table.to_html())
