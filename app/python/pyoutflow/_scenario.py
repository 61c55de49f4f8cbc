"""A scenario, and all that starts from one."""

from __future__ import annotations

import csv
import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _native, _toml
from ._batch import (
    File,
    Options,
    Progress,
    Scratch,
    Trajectories,
    shown,
    thread_count,
    trajectory_format,
)
from ._behaviour import Behaviour, Description, name_of
from ._errors import InputError, one_of, whole
from ._layout import Layout
from ._people import Labels
from ._pictures import Film, Format, Look, Picture
from ._results import Results, Sweep
from ._simulation import Simulation

if TYPE_CHECKING:
    import pedpy
    import shapely


def load(
    path: File, *, behaviours: Iterable[Behaviour] = (), plugins: Iterable[File] = ()
) -> Scenario:
    """Reads a scenario's file or an IR-SIM world, or else takes the built-in one of that name.

    `plugins` are shared libraries, whose code runs with your rights.
    """
    scenario = Scenario.__new__(Scenario)
    scenario._read(Path(path), None, plugins, behaviours)
    return scenario


class Scenario:
    """A building and its people, checked and ready to run. It never changes, and can be pickled.

    `tables` are those of a scenario's file, or its text. An area, a line or a point may be Shapely's
    or PedPy's, a list may be NumPy's, and a key whose value is `None` is left out.

    A `[[type]]` may name `behaviours` that are given only when the scenario is run.
    """

    def __init__(
        self,
        tables: Mapping[str, Any] | str,
        *,
        behaviours: Iterable[Behaviour] = (),
        plugins: Iterable[File] = (),
    ) -> None:
        if not isinstance(tables, Mapping) and not (isinstance(tables, str) and "=" in tables):
            raise InputError("a Scenario takes a dict or TOML text; for a file, use `load`")
        text = tables if isinstance(tables, str) else _toml.document(tables)
        self._read(Path("scenario"), text, plugins, behaviours)

    def _read(
        self, path: Path, text: str | None, plugins: Iterable[File], given: Iterable[Behaviour]
    ) -> None:
        self._path, self._plugins = path.absolute(), [Path(it).absolute() for it in plugins]
        self._behaviours, labels = _by_name(given), Labels()
        described = [Description(it, labels) for it in self._behaviours.values()]
        self._take(_native.Scenario(path, text, self._plugins, described), labels)

    def _take(self, loaded: _native.Scenario, labels: Labels) -> None:
        self._loaded, self._layout = loaded, Layout(loaded)
        if self._behaviours:
            labels.surfaces, labels.populations = self._layout.surfaces, self._layout.populations

    def _changed(self, values: Mapping[str, Any], more: Iterable[Behaviour]) -> Scenario:
        other, labels = Scenario.__new__(Scenario), Labels()
        other._path, other._plugins = self._path, self._plugins
        other._behaviours = self._behaviours | _by_name(more)
        described = [Description(it, labels) for it in other._behaviours.values()]
        settings = [(key, _toml.setting(key, value)) for key, value in values.items()]
        other._take(self._loaded.changed(settings, described), labels)
        return other

    def _ready(self, seed: int | None, behaviours: Iterable[Behaviour]) -> _native.Scenario:
        more = _by_name(behaviours).values()
        scenario = self._changed({}, more) if more else self
        for name in scenario._behaviours:
            if name not in scenario._layout.parts["behaviours"]:
                why = f"no population's type names behaviour `{name}`, so it has no effect"
                warnings.warn(why, stacklevel=3)
        loaded = scenario._loaded
        return loaded if seed is None else loaded.with_seed(whole("seed", seed, 0))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._path, self.text, self._plugins, list(self._behaviours.values())

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._read(*state)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}>"

    def _repr_png_(self) -> bytes:
        return self.plot().data

    @property
    def name(self) -> str:
        """Its name; by default that of its file."""
        return self._loaded.name()

    @property
    def text(self) -> str:
        """All of it as one TOML text, which the `outflow` command can run."""
        return self._loaded.text()

    @property
    def warnings(self) -> list[str]:
        """What is doubtful about it."""
        return self._loaded.warnings()

    @property
    def floors(self) -> dict[str, shapely.Polygon | shapely.MultiPolygon]:
        """Where people can be on each floor, by name."""
        return self._layout.areas("floors")

    @property
    def stairs(self) -> dict[str, shapely.Polygon | shapely.MultiPolygon]:
        """Each flight in plan."""
        return self._layout.areas("stairs")

    @property
    def rooms(self) -> dict[str, shapely.Polygon | shapely.MultiPolygon]:
        """The rooms, as outflow found them or the scenario declared them."""
        return self._layout.areas("rooms")

    @property
    def places(self) -> dict[str, shapely.Polygon | shapely.MultiPolygon]:
        """The places and refuges."""
        return self._layout.areas("places")

    @property
    def exits(self) -> dict[str, shapely.LineString]:
        """The exits, as they were fitted to the walls."""
        return self._layout.lines("exits")

    @property
    def doors(self) -> dict[str, shapely.LineString]:
        """The doors, likewise."""
        return self._layout.lines("doors")

    def walkable_area(self, floor: str | None = None, apron: float = 0.5) -> pedpy.WalkableArea:
        """A floor or a stair for PedPy, with `apron` metres beyond each exit, where tracks end."""
        return self._layout.walkable_area(floor, apron)

    def measurement_line(self, name: str) -> pedpy.MeasurementLine:
        """An exit or a door for PedPy."""
        import pedpy

        lines = self._layout.lines("exits", "doors")
        return pedpy.MeasurementLine(lines[one_of("exit or door", name, lines)])

    def with_values(self, values: Mapping[str, Any]) -> Scenario:
        """Another scenario, with keys as for `--set`, such as `"exit.north.width"`."""
        return self._changed(values, ())

    def run(
        self,
        runs: int | Literal["auto"] = 1,
        *,
        seed: int | None = None,
        behaviours: Iterable[Behaviour] = (),
        trajectories: Trajectories = False,
        fps: float = 10,
        decisions: bool = False,
        out: File | None = None,
        overwrite: bool = False,
        resume: bool = False,
        report: bool = True,
        precision: float = 5,
        max_runs: int = 1000,
        threads: int | None = None,
        progress: Progress = None,
    ) -> Results:
        """Runs a batch, without the GIL. Ctrl+C stops it.

        Args:
            runs: How many, or `"auto"` for as many as bring the intervals of the mean and the 95th
                percentile within `precision` percent, up to `max_runs`.
            seed: In place of the scenario's.
            behaviours: Functions and classes that its types name; see `behaviour`.
            trajectories: Whether to keep tracks, at `fps` frames a second, or in which format.
            decisions: Whether to keep each change of strategy.
            out: A result folder to write. It keeps the finished runs of an interrupted batch.
            overwrite: Whether to replace earlier results there, once the new ones are whole.
            resume: Whether to go on with the runs that are there.
            report: Whether that folder gets `report.html`.
            threads: By default one for each core. The results are the same.
            progress: Whether to show a bar; by default in a terminal or a notebook, after a second.
                Or a function that is told how many runs are done, of how many.
        """
        loaded = self._ready(seed, behaviours)
        options = Options(runs, precision, max_runs, threads, trajectories, fps, decisions)
        options.write_to(out, overwrite, resume, report)
        if trajectories or decisions:
            options.need_folder()
        with shown(progress, self.name) as tell:
            found = loaded.run(options, tell)
        surfaces = self._layout.surfaces.tolist() if trajectories else ()
        return Results(found, options.kept, surfaces, options.scratch)

    def sweep(
        self,
        vary: Mapping[str, Iterable[Any]] | None = None,
        runs: int | Literal["auto"] = 1,
        *,
        discount: bool | Sequence[str] = False,
        seed: int | None = None,
        behaviours: Iterable[Behaviour] = (),
        trajectories: Trajectories = False,
        fps: float = 10,
        decisions: bool = False,
        out: File | None = None,
        overwrite: bool = False,
        resume: bool = False,
        report: bool = True,
        precision: float = 5,
        max_runs: int = 1000,
        threads: int | None = None,
        progress: Progress = None,
    ) -> Sweep:
        """Runs a batch for every combination of values, with the last key changing fastest.

        `vary` has keys as for `with_values`, each with its values. With `discount`, each is also
        run with every exit and stair core shut in turn, or with each of those named. The other
        arguments are those of `run`.
        """
        listed = []
        for key, values in (vary or {}).items():
            if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
                raise InputError(f"`{key}` needs a list of values to vary, not {values!r}")
            listed.append((key, [_toml.setting(key, value) for value in values]))
        names = [discount] if isinstance(discount, str) else discount
        shut = ([] if names else None) if isinstance(names, bool) else list(names) or None
        loaded = self._ready(seed, behaviours)
        options = Options(runs, precision, max_runs, threads, trajectories, fps, decisions)
        options.write_to(out, overwrite, resume, report)
        folder, kept, scratch = options.need_folder(), options.kept, options.scratch
        with shown(progress, self.name) as tell:
            table = loaded.sweep(listed, shut, options, tell)
        parts = [folder / row["folder"] for row in csv.DictReader(io.StringIO(table))]
        batches = [Results(_native.Results(it), it if kept else None, (), scratch) for it in parts]
        return Sweep(table, batches, kept)

    def start(
        self,
        *,
        seed: int | None = None,
        run: int = 1,
        behaviours: Iterable[Behaviour] = (),
        trajectories: Trajectories = False,
        fps: float = 10,
        threads: int | None = None,
    ) -> Simulation:
        """Places the people of one run of the batch, to be stepped and steered."""
        loaded, format = self._ready(seed, behaviours), trajectory_format(trajectories)
        scratch = Scratch() if format else None
        tracks = (scratch.path, format, fps) if scratch and format else None
        started = loaded.start(whole("run", run, 1), thread_count(threads), tracks)
        return Simulation(started, self._layout, scratch)

    def plot(
        self,
        time: float = 0,
        *,
        seed: int | None = None,
        run: int = 1,
        behaviours: Iterable[Behaviour] = (),
        floor: str | None = None,
        colour: str | None = None,
        overlays: Sequence[str] = (),
        size: tuple[int, int] = (960, 540),
        format: Format = "png",
    ) -> Picture:
        """Draws the plan and its people, so many seconds into a run.

        `floor`, `colour`, `overlays` and `size` are as for `outflow render`.
        """
        look, loaded = Look(floor, colour, overlays, size, format), self._ready(seed, behaviours)
        return Picture(loaded.picture(look, whole("run", run, 1), time), format)

    def film(
        self,
        until: float | None = None,
        *,
        speed: float | None = None,
        fps: float = 10,
        seed: int | None = None,
        run: int = 1,
        behaviours: Iterable[Behaviour] = (),
        floor: str | None = None,
        colour: str | None = None,
        overlays: Sequence[str] = (),
        size: tuple[int, int] = (960, 540),
    ) -> Film:
        """Draws a run to its end, or `until` so many seconds.

        `speed` is simulated seconds a second; by default enough for a film of 15 s.
        """
        look, loaded = Look(floor, colour, overlays, size), self._ready(seed, behaviours)
        return Film(loaded.film(look, whole("run", run, 1), fps, speed, until))


def _by_name(behaviours: Iterable[Behaviour]) -> dict[str, Behaviour]:
    named: dict[str, Behaviour] = {}
    for it in [behaviours] if callable(behaviours) else behaviours:
        if named.setdefault(name_of(it), it) is not it:
            raise InputError(f"two behaviours are called `{name_of(it)}`")
    return named
