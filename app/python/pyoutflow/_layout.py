"""A scenario's building as Shapely's and PedPy's shapes."""

from __future__ import annotations

import json
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._arrays import Names
from ._errors import one_of

if TYPE_CHECKING:
    import pedpy
    import shapely

# Metres: the thickness that a wall without one gets, and how far added ground overlaps a floor.
HAIR = 0.002


class Layout:
    """The names and shapes of what a scenario has, read when they are first needed."""

    def __init__(self, scenario: _native.Scenario) -> None:
        self._scenario = scenario

    @cached_property
    def parts(self) -> dict[str, Any]:
        return dict(json.loads(self._scenario.layout()))

    def named(self, *kinds: str) -> dict[str, Any]:
        return {part["name"]: part for kind in kinds for part in self.parts[kind]}

    @cached_property
    def surfaces(self) -> Names:
        """The floors, then the stairs."""
        return np.array([part["name"] for part in self.parts["floors"] + self.parts["stairs"]])

    @cached_property
    def populations(self) -> Names:
        return np.array(list(self.named("populations")))

    def areas(self, kind: str) -> dict[str, shapely.Polygon | shapely.MultiPolygon]:
        return {name: _area(part) for name, part in self.named(kind).items()}

    def lines(self, *kinds: str) -> dict[str, shapely.LineString]:
        import shapely

        return {name: shapely.LineString(it["line"]) for name, it in self.named(*kinds).items()}

    def walkable_area(self, floor: str | None, apron: float) -> pedpy.WalkableArea:
        import pedpy
        import shapely

        surfaces = self.named("floors", "stairs")
        name = one_of("floor", floor, surfaces)
        area = _area(surfaces[name])
        added = [_area(car) for car in self.parts["lifts"] if name in car["floors"]]
        for way_out in self.parts["exits"]:
            if way_out["floor"] == name and apron > 0:
                a, b = np.array(way_out["line"])
                along = (b - a) / np.linalg.norm(b - a)
                out = np.array([along[1], -along[0]])
                if area.contains(shapely.Point((a + b) / 2 + out * 0.01)):
                    out = -out
                far = [b + (out + 2 * along) * apron, a + (out - 2 * along) * apron]
                added.append(shapely.Polygon([a - out * HAIR, b - out * HAIR, *far]))
        walls = shapely.MultiLineString(surfaces[name]["walls"]).buffer(HAIR / 2, quad_segs=1)
        return pedpy.WalkableArea(shapely.union_all([area.difference(walls), *added]))


def _area(part: dict[str, Any]) -> shapely.Polygon | shapely.MultiPolygon:
    import shapely

    pieces = [shapely.Polygon(rings[0], rings[1:]) for rings in part["area"]]
    return pieces[0] if len(pieces) == 1 else shapely.MultiPolygon(pieces)
