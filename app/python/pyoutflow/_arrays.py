"""Arrays to and from the compiled module, which has them as the bytes of doubles."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Names: TypeAlias = NDArray[np.str_]


def unpack(data: bytearray, columns: int) -> Floats:
    return np.frombuffer(data, np.float64).reshape(-1, columns)


def floats(name: str, given: Any) -> Floats:
    """Numbers from a list, an array, or Shapely's points."""
    if hasattr(given, "geom_type"):
        import shapely

        points = shapely.get_coordinates(given)
        given = points[0] if given.geom_type == "Point" and len(points) else points
    try:
        return np.asarray(given, np.float64)
    except (TypeError, ValueError):
        raise InputError(f"`{name}` must be numbers, not {given!r:.60}") from None


def each(name: str, given: Any, count: int, *shape: int) -> Floats:
    """One value of that shape for all, or one for each of so many."""
    numbers = floats(name, given)
    if numbers.shape not in (shape, (count, *shape)):
        raise InputError(
            f"`{name}` must have the shape {shape} for all or {(count, *shape)} for each, "
            f"not {numbers.shape}"
        )
    return np.broadcast_to(numbers, (count, *shape))
