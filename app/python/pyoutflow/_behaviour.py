"""Functions and classes as behaviours."""

import inspect
import json
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar, overload

from . import _native
from ._errors import InputError
from ._people import Labels, People

Behaviour: TypeAlias = Callable[..., Any]
B = TypeVar("B", bound=Behaviour)

NAME = "_outflow_name"


@overload
def behaviour(definition: B, /) -> B: ...
@overload
def behaviour(*, name: str) -> Callable[[B], B]: ...
def behaviour(definition: B | None = None, /, *, name: str | None = None) -> B | Callable[[B], B]:
    """Marks a function or a class as a behaviour, which a `[[type]]` names as it would a plugin's.

    A function is called with the `People` who are to decide and whom no strategy above it in their
    order has taken. Its keyword arguments are the behaviour's parameters, and need defaults:

        @pyoutflow.behaviour
        def linger(people, seconds=20):
            people.wait(people.time < seconds)

    A class keeps state. Each run makes an instance from the parameters, and calls that. The runs of
    a batch go on side by side, so state that is kept anywhere else is shared between them.

    `name` is what scenarios call it; by default its own.
    """

    def mark(definition: B) -> B:
        setattr(definition, NAME, name or definition.__name__)
        parameters_of(definition)
        return definition

    return mark if definition is None else mark(definition)


def name_of(definition: Behaviour) -> str:
    # A subclass does not inherit the name.
    name = getattr(definition, "__dict__", {}).get(NAME, getattr(definition, "__name__", None))
    if not callable(definition) or name is None:
        raise InputError(f"a behaviour is a function or a class, not {definition!r:.60}")
    return str(name)


def parameters_of(definition: Behaviour) -> str:
    """The defaults, as JSON."""
    name, listed = name_of(definition), list(inspect.signature(definition).parameters.values())
    if not inspect.isclass(definition):
        if not listed:
            raise InputError(f"behaviour `{name}` must take the people as its first argument")
        del listed[0]
    defaults = {}
    for it in listed:
        if it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD):
            continue
        if it.name in ("behaviour", "chance"):
            raise InputError(f"behaviour `{name}`: `{it.name}` is a key of every strategy")
        try:
            defaults[it.name] = json.loads(json.dumps(it.default, allow_nan=False))
        except (TypeError, ValueError):
            raise InputError(
                f"behaviour `{name}`: parameter `{it.name}` needs a default that is a finite "
                "number, a text, a flag, a list, a dict or None"
            ) from None
    return json.dumps(defaults)


class Description:
    """A behaviour as the compiled module takes it."""

    def __init__(self, definition: Behaviour, labels: Labels) -> None:
        self.name, self.defaults = name_of(definition), parameters_of(definition)
        self._definition, self._labels = definition, labels

    def make(self, parameters: str) -> Callable[[_native.Deciding], None]:
        given = json.loads(parameters)
        call: Any
        if inspect.isclass(self._definition):
            call = self._definition(**given)
        else:
            call = partial(self._definition, **given)

        def decide(deciding: _native.Deciding) -> None:
            if call(People(deciding, self._labels)) is not None:
                raise InputError(
                    f"behaviour `{self.name}` must return nothing: it acts through `people`, "
                    "as in `people.steer(velocities)`"
                )

        return decide
