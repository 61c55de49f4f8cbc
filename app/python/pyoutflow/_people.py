"""What a behaviour sees, and what it may ask for."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Flags, Floats, Integers, Names, each, unpack
from ._errors import InputError, whole


@dataclass
class Labels:
    """The names behind a scenario's indices, filled in once it is loaded."""

    surfaces: Names = field(init=False)
    populations: Names = field(init=False)


class Neighbours(NamedTuple):
    """A row for each pair of someone who decides and someone whom they see, nearest first."""

    of: Integers
    """The row in `People` of who sees: `np.bincount(of, minlength=len(people))` counts them."""
    ids: Integers
    """Who is seen."""
    positions: Floats
    """Where they are, in metres."""
    velocities: Floats
    """Metres a second."""


class People:
    """Those who are to decide, in the order of their ids. Each array has a row for each.

    An action takes `where`, a mask or one flag for all, and its values are one for all or one for
    each. An action that moves or stops people *triggers* for them: the strategies below are not
    asked. The others go on down their order. A path, a motion and a pace hold until they are
    replaced.

    The object is of use only during the behaviour's call. Its arrays may be kept.
    """

    time: float
    """Seconds from the start of the run."""
    time_step: float
    """Seconds a step."""

    def __init__(self, deciding: _native.Deciding, labels: Labels) -> None:
        self._deciding, self._labels = deciding, labels
        self._count, self.time, self.time_step = deciding.head()

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<People: {self._count} at {self.time:g} s>"

    @cached_property
    def ids(self) -> Integers:
        """Their numbers in the tables, from 1."""
        return self._column("id").astype(np.int64)

    @cached_property
    def positions(self) -> Floats:
        """Metres east and north."""
        return self._column("position").reshape(-1, 2)

    @cached_property
    def velocities(self) -> Floats:
        """Metres a second east and north."""
        return self._column("velocity").reshape(-1, 2)

    @cached_property
    def headings(self) -> Floats:
        """The unit vectors that they face; zero for a walker who stands."""
        return self._column("heading").reshape(-1, 2)

    @cached_property
    def goals(self) -> Floats:
        """The points that the scenario sends them to instead of an exit; NaN without one."""
        return self._column("goal").reshape(-1, 2)

    @cached_property
    def floors(self) -> Names:
        """The names of the floors or stairs that they are on."""
        return self._labels.surfaces.take(self._column("floor").astype(np.intp))

    @cached_property
    def populations(self) -> Names:
        """Their populations' names."""
        return self._labels.populations.take(self._column("population").astype(np.intp))

    @cached_property
    def groups(self) -> Integers:
        """Their groups' numbers, from 1; 0 for someone alone."""
        return self._column("group").astype(np.int64)

    @cached_property
    def leaders(self) -> Integers:
        """The ids of their groups' leaders; their own without one."""
        return self._column("leader").astype(np.int64)

    @cached_property
    def radii(self) -> Floats:
        """Metres."""
        return self._column("radius")

    @cached_property
    def free_speeds(self) -> Floats:
        """Metres a second on the level."""
        return self._column("speed")

    @cached_property
    def local_speeds(self) -> Floats:
        """The same where they are, with their pace, the smoke and a stair counted."""
        return self._column("speed_here")

    @cached_property
    def alarms(self) -> Floats:
        """Seconds from the start at which each hears the alarm."""
        return self._column("alarm")

    @cached_property
    def extinction(self) -> Floats:
        """The extinction coefficient of the air that they breathe, in 1/m."""
        return self._column("extinction")

    @cached_property
    def in_pre_movement(self) -> Flags:
        """Whether they have yet to respond to the alarm."""
        return self._column("in_pre_movement").astype(bool)

    @cached_property
    def alerted(self) -> Flags:
        """Whether someone or something has ended their pre-movement early."""
        return self._column("alerted").astype(bool)

    @cached_property
    def has_path(self) -> Flags:
        """Whether they have a destination."""
        return self._column("has_path").astype(bool)

    @cached_property
    def waiting(self) -> Flags:
        """Whether they were last told to stand still."""
        return self._column("waiting").astype(bool)

    @cached_property
    def cut_off(self) -> Flags:
        """Whether they follow a path that has no way."""
        return self._column("cut_off").astype(bool)

    def draw(self, purpose: str, number: int = 0) -> Floats:
        """Even draws from 0 to 1, the same all their lives for one seed, run and purpose."""
        return self._column("draw", purpose, whole("number", number, 0, 2**53))

    def random(self, purpose: str) -> Floats:
        """Draws that are new in every step, and as repeatable."""
        return self._column("random", purpose)

    def value(self, name: str) -> Floats:
        """What they were last told under a name, or else their population's `values`; or NaN."""
        return self._column("value", name)

    def density(self, metres: float) -> Floats:
        """People a square metre, on the floor within so many metres that no wall hides."""
        return self._column("density", number=metres)

    def can_see(self, points: Any) -> Flags:
        """Whether they see a point of what they stand on, or each their own."""
        seen = self._deciding.can_see(each("points", points, len(self), 2).tobytes())
        return np.frombuffer(seen, np.float64).astype(bool)

    def neighbours(self, metres: float, *, all_round: bool = False) -> Neighbours:
        """Whom they see within so many metres; or `all_round`, all whom no wall parts from them."""
        pairs = unpack(self._deciding.neighbours(metres, all_round), 6)
        of, ids = pairs[:, :2].T.astype(np.int64)
        return Neighbours(of, ids, pairs[:, 2:4], pairs[:, 4:])

    def distance_to(
        self, to: Any = None, where: ArrayLike = True, *, floor: str | None = None
    ) -> Floats:
        """Metres to walk to what `send` takes. Infinite without a way, and outside `where`."""
        return self._ways(self._target(to, floor), where)[:, 0]

    def direction_to(
        self, to: Any = None, where: ArrayLike = True, *, floor: str | None = None
    ) -> Floats:
        """The unit vectors along which those ways start, or zero."""
        return self._ways(self._target(to, floor), where)[:, 1:]

    def distance_to_person(self, ids: ArrayLike, where: ArrayLike = True) -> Floats:
        """Metres to walk to someone, on any floor. Infinite if they have left."""
        return self._ways(each("ids", ids, len(self)).tobytes(), where)[:, 0]

    def wait(self, where: ArrayLike = True) -> None:
        """Has them stand still. Triggers."""
        self._take("wait", where)

    def send(self, to: Any = None, where: ArrayLike = True, *, floor: str | None = None) -> None:
        """Has them walk somewhere. Triggers.

        `to` is the name of an exit, place, room or door, or a name for each; `None` for the nearest
        exit; or a point, or one for each, on `floor` or else on their own. Each new point costs a
        search of the building, so `steer` to what is in sight and `follow` people.
        """
        mask = self._mask(where)
        if isinstance(to, list | tuple | np.ndarray) and np.asarray(to).dtype.kind in "UO":
            names = np.asarray(to)
            if names.shape != mask.shape:
                raise InputError(f"`to` must have a name for each of the {len(self)} people")
            for name in dict.fromkeys(names[mask].tolist()):
                self.send(name, mask & (names == name), floor=floor)
        else:
            self._deciding.send(self._target(to, floor), mask.tobytes())

    def follow(self, ids: ArrayLike, where: ArrayLike = True) -> None:
        """Has them go to someone, on any floor, and keep close behind. Triggers."""
        self._deciding.send(each("ids", ids, len(self)).tobytes(), self._mask(where).tobytes())

    def follow_path(self, where: ArrayLike = True) -> None:
        """Has them walk on to the destination that they have. Triggers."""
        self._take("follow_path", where)

    def steer(self, velocities: ArrayLike, where: ArrayLike = True) -> None:
        """Has them move at so many m/s, as far as their speed, walls and others allow. Triggers."""
        self._take("steer", where, each("velocities", velocities, len(self), 2))

    def move_at(self, velocities: ArrayLike, where: ArrayLike = True) -> None:
        """Moves walkers at just so many m/s, walls aside, in place of the movement model. Triggers."""
        self._take("move_at", where, each("velocities", velocities, len(self), 2))

    def drive(self, speeds: ArrayLike, turn_rates: ArrayLike, where: ArrayLike = True) -> None:
        """Has them move ahead at m/s while they turn anticlockwise at rad/s. Triggers."""
        both = each("speeds", speeds, len(self)), each("turn_rates", turn_rates, len(self))
        self._take("drive", where, np.column_stack(both))

    def arrive(self, where: ArrayLike = True) -> None:
        """Has those with a goal stop for good, and count as arrived. Triggers."""
        self._take("arrive", where)

    def switch_collection(self, name: str, where: ArrayLike = True) -> None:
        """Makes another of their collections the active one. Triggers."""
        self._take("switch_collection", where, word=name)

    def carry_on(self, where: ArrayLike = True) -> None:
        """Triggers, and leaves them as they are."""
        self._act("trigger", where)

    def drop_path(self, where: ArrayLike = True) -> None:
        """Has them forget their destination, so that a strategy below makes another."""
        self._act("drop_path", where)

    def set_pace(self, speeds: ArrayLike, where: ArrayLike = True) -> None:
        """Keeps them below so many m/s on the level. Their free speed, or more, lifts the limit."""
        self._act("set_pace", where, self._first("speeds", speeds))

    def alert(self, metres: ArrayLike, where: ArrayLike = True) -> None:
        """Has them end the pre-movement of everyone in sight within so many metres."""
        self._act("alert", where, self._first("metres", metres))

    def take_alarm(self, where: ArrayLike = True) -> None:
        """Ends their own pre-movement, and their ordinary life."""
        self._act("take_alarm", where)

    def alert_person(self, ids: ArrayLike, where: ArrayLike = True) -> None:
        """Has each end the pre-movement of one person, wherever that is."""
        self._act("alert_person", where, self._first("ids", ids))

    def tell(self, ids: ArrayLike, name: str, values: ArrayLike, where: ArrayLike = True) -> None:
        """Has each set a `value` of one person, wherever that is, from the next step on."""
        both = each("ids", ids, len(self)), each("values", values, len(self))
        self._act("tell", where, np.column_stack(both), name)

    def record(self, name: str, values: ArrayLike, where: ArrayLike = True) -> None:
        """Writes a row of `Results.records` for each. The last of a step under a name counts."""
        self._act("record", where, self._first("values", values), name)

    def open(self, name: str, where: ArrayLike = True) -> None:
        """Has them open an exit or a door, from the next step on and from any distance."""
        self._act("open", where, word=name)

    def close(self, name: str, where: ArrayLike = True) -> None:
        """Has them close one."""
        self._act("close", where, word=name)

    def decide_again_at(self, times: ArrayLike, where: ArrayLike = True) -> None:
        """Asks for their next decision by then, instead of within half a second.

        `people.time + people.time_step` has them decide in every step.
        """
        self._act("decide_again_at", where, self._first("times", times))

    def _column(self, name: str, word: str = "", number: float = 0) -> Floats:
        return np.frombuffer(self._deciding.column(name, word, number), np.float64)

    def _mask(self, where: ArrayLike) -> Flags:
        mask = np.asarray(where)
        if mask.dtype != np.bool_ or mask.shape not in ((), (len(self),)):
            raise InputError(
                f"`where` must be True, False or a flag for each of the {len(self)} people, "
                f"not {mask.dtype} of the shape {mask.shape}"
            )
        return mask if mask.shape else np.full(len(self), mask)

    def _target(self, to: Any, floor: str | None) -> str | None | tuple[str | None, bytes]:
        if to is None or isinstance(to, str):
            return to
        return floor, each("to", to, len(self), 2).tobytes()

    def _ways(self, to: str | None | bytes | tuple[str | None, bytes], where: ArrayLike) -> Floats:
        return unpack(self._deciding.ways(to, self._mask(where).tobytes()), 3)

    def _first(self, name: str, values: ArrayLike) -> Floats:
        return each(name, values, len(self)).repeat(2)

    def _act(
        self, action: str, where: ArrayLike, pairs: Floats | None = None, word: str = ""
    ) -> None:
        numbers = b"" if pairs is None else pairs.tobytes()
        self._deciding.act(action, self._mask(where).tobytes(), numbers, word)

    def _take(
        self, action: str, where: ArrayLike, pairs: Floats | None = None, word: str = ""
    ) -> None:
        self._act(action, where, pairs, word)
        self._act("trigger", where)
