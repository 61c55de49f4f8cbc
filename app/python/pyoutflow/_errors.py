"""The exceptions, and checks of arguments."""

import difflib
import operator
from collections.abc import Collection
from typing import Any


class InputError(ValueError):
    """A scenario, a value or a folder was refused. The message is the one that the command gives."""

    __module__ = "pyoutflow"


class RunError(RuntimeError):
    """The system failed, or a behaviour asked for something impossible."""

    __module__ = "pyoutflow"


def whole(name: str, value: Any, least: int, most: int = 2**64 - 1) -> int:
    """The argument `name` as a whole number within limits."""
    is_whole = hasattr(value, "__index__") and not isinstance(value, bool)
    if not (is_whole and least <= value <= most):
        limits = f"of {least} or more" if most == 2**64 - 1 else f"from {least} to {most}"
        raise InputError(f"`{name}` must be a whole number {limits}, not {value!r}")
    return operator.index(value)


def one_of(kind: str, name: str | None, known: Collection[str]) -> str:
    """A name among those known. It can be left out if there is only one."""
    if name is None and len(known) == 1:
        return next(iter(known))
    if name is not None and name in known:
        return name
    near = difflib.get_close_matches(str(name), known, 8, 0.0 if len(known) <= 8 else 0.4)
    choice = ", ".join(f"`{it}`" for it in near or list(known)[:8]) or "none"
    fault = f"say which {kind}" if name is None else f"there is no {kind} `{name}`"
    raise InputError(f"{fault}; the scenario has {choice}{', …' if len(known) > 8 else ''}")
