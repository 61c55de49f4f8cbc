"""One run, stepped and steered."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, Integers, Names, each, floats, unpack
from ._batch import Scratch
from ._errors import InputError, one_of, whole
from ._layout import Layout
from ._pictures import Format, Look, Picture
from ._results import Results

if TYPE_CHECKING:
    import pandas as pd


class Simulation:
    """One run, from `Scenario.start`. Left alone, it goes as that run of a batch does.

    Its arrays have a row for each person inside, in the order of their ids, and are copies.
    Whoever is sent, steered or held obeys from the next step on, whatever their behaviours say,
    until they are released.
    """

    def __init__(self, run: _native.Run, layout: Layout, scratch: Scratch | None) -> None:
        self._run, self._layout, self._scratch = run, layout, scratch
        self._seen: tuple[Floats, Names] | None = None
        self._results: Results | None = None
        self._end = 0.0

    def __repr__(self) -> str:
        if self._results is not None:
            return "<Simulation: finished>"
        return f"<Simulation: {len(self.ids)} inside at {self.time:g} s>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Simulation cannot be pickled or copied; its Scenario and Results can")

    @property
    def time(self) -> float:
        """Seconds from the start."""
        return self._run.state()[0] if self._results is None else self._end

    @property
    def time_step(self) -> float:
        """Seconds a step."""
        return float(self._layout.parts["time_step"])

    @property
    def done(self) -> bool:
        """Whether everyone is out, time is up, or nothing more can happen by itself."""
        return self._results is not None or self._run.state()[1]

    @property
    def ids(self) -> Integers:
        """People's numbers in the tables, from 1."""
        return self._look()[0][:, 0].astype(np.int64)

    @property
    def positions(self) -> Floats:
        """Metres east and north."""
        return self._look()[0][:, 3:5].copy()

    @property
    def heights(self) -> Floats:
        """Metres up."""
        return self._look()[0][:, 5].copy()

    @property
    def velocities(self) -> Floats:
        """Metres a second east and north, over the last step."""
        return self._look()[0][:, 6:].copy()

    @property
    def populations(self) -> Names:
        """The names of their populations."""
        rows, names = self._look()
        return names.take(rows[:, 1].astype(np.intp))

    @property
    def floors(self) -> Names:
        """The names of the floors or stairs that they are on."""
        rows, names = self._look()
        return names.take(rows[:, 2].astype(np.intp))

    @property
    def people(self) -> pd.DataFrame:
        """All those arrays as one table."""
        import pandas as pd

        who = {"id": self.ids, "population": self.populations, "floor": self.floors}
        motion = dict(zip(("x", "y", "z", "vx", "vy"), self._look()[0][:, 3:].T, strict=True))
        return pd.DataFrame({**who, **motion})

    def step(self, steps: int = 1) -> None:
        """Advances by so many time steps, even if the run is `done`, but not past `max_time`.

        After Ctrl+C it stands between two steps, and can go on.
        """
        self._seen = None
        self._run.step(whole("steps", steps, 0))

    def step_until(self, time: float) -> None:
        """Advances to so many seconds from the start."""
        if not math.isfinite(time):
            raise InputError(f"`time` must be a finite number, not {time}")
        self.step(max(0, math.ceil((time - self.time) / self.time_step - 1e-6)))

    def close(self, name: str) -> None:
        """Closes an exit, a door, a stair or a lift, as an `[[event]]` at this time would."""
        self._run.set_open(name, False)

    def open(self, name: str) -> None:
        """Opens one."""
        self._run.set_open(name, True)

    def add(
        self, positions: Any, population: str | None = None, floor: str | None = None
    ) -> Integers:
        """Puts people at a point or at points, and gives their ids.

        They are drawn from `population`, which may have a `count` of 0. After the alarm, their
        pre-movement counts from now. If one of them would overlap a wall or someone else, none is added.
        """
        points = floats("positions", positions)
        if points.size and (points.ndim not in (1, 2) or points.shape[-1] != 2):
            raise InputError(f"`positions` must have the shape (2,) or (n, 2), not {points.shape}")
        known = self._layout.named("populations")
        population = one_of("population", population, known)
        floor = one_of("floor", floor or known[population]["floor"], self._layout.named("floors"))
        self._seen = None
        return np.array(self._run.add(population, floor, points.reshape(-1, 2).tolist()), np.int64)

    def send(
        self, ids: ArrayLike, to: Any = None, *, floor: str | None = None, stay: bool = False
    ) -> None:
        """Has people set off at once.

        `to` is the name of an exit, place, room or door; `None` for the nearest exit; or a point on
        `floor`, by default their own. Once there they decide for themselves again, unless they are
        to `stay`. So does anyone who finds no way.
        """
        if to is None or isinstance(to, str):
            self._run.send(_ids(ids), to, None, stay)
        else:
            self._run.send(_ids(ids), floor, each("to", to, 1, 2)[0].tolist(), stay)

    def steer(self, ids: ArrayLike, velocities: ArrayLike) -> None:
        """Has people move at so many m/s, as far as their speed, the walls and others allow."""
        who = _ids(ids)
        self._run.steer(list(zip(who, each("velocities", velocities, len(who), 2).tolist())))

    def hold(self, ids: ArrayLike) -> None:
        """Has people stand still."""
        self._run.hold(_ids(ids))

    def release(self, ids: ArrayLike) -> None:
        """Lets people decide for themselves again."""
        self._run.release(_ids(ids))

    def plot(
        self,
        *,
        floor: str | None = None,
        colour: str | None = None,
        overlays: Sequence[str] = (),
        size: tuple[int, int] = (960, 540),
        format: Format = "png",
    ) -> Picture:
        """Draws the present moment, as `Scenario.plot` does. `Film.of` joins such pictures."""
        return Picture(self._run.picture(Look(floor, colour, overlays, size, format)), format)

    def finish(self) -> Results:
        """Steps until the run is `done`, and gives the results of a batch of this one run."""
        if self._results is None:
            self._seen = None
            self._run.step_to_end()
            self._end = self.time
            self._look()
            surfaces = self._layout.surfaces.tolist()
            self._results = Results(self._run.finish(), None, surfaces, self._scratch)
        return self._results

    def _look(self) -> tuple[Floats, Names]:
        if self._seen is None:
            rows, names = self._run.people()
            self._seen = unpack(rows, 8), np.array(names, np.str_)
        return self._seen


def _ids(given: ArrayLike) -> list[int]:
    ids = np.atleast_1d(given)
    if ids.ndim > 1 or (ids.size and ids.dtype.kind not in "iu"):
        raise InputError(
            f"`ids` must be whole numbers, such as `simulation.ids[mask]`, not {given!r:.60}"
        )
    return [whole("id", it, 1, 2**32 - 1) for it in ids.tolist()]
