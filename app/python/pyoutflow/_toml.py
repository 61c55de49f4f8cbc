"""Python's, NumPy's, Shapely's and PedPy's objects as a scenario's TOML."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any

from ._errors import InputError


def document(tables: Mapping[str, Any]) -> str:
    """Each key has a line of its own, for errors to show."""
    top, sections = {}, ""
    for name, content in tables.items():
        if isinstance(content, Mapping):
            sections += f"\n[{_key(name)}]\n" + "\n".join(_fields(content)) + "\n"
        elif isinstance(content, list | tuple) and content and isinstance(content[0], Mapping):
            for entry in content:
                if not isinstance(entry, Mapping):
                    raise InputError(f"each entry of `{name}` must be a dict, not {entry!r}")
                sections += f"\n[[{_key(name)}]]\n" + "\n".join(_fields(entry)) + "\n"
        else:
            top[name] = content
    return "".join(f"{field}\n" for field in _fields(top)) + sections


def setting(key: str, value: Any) -> str:
    """A value as one would type it after `--set KEY=`: a plain word has no quotes."""
    is_word = isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w-]*", value)
    if is_word and value not in ("true", "false", "inf", "nan"):
        return str(value)
    return _value(key.rpartition(".")[2], value)


def _fields(table: Mapping[str, Any]) -> list[str]:
    given = ((key, value) for key, value in table.items() if value is not None)
    return [f"{_key(key)} = {_value(key, value)}" for key, value in given]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", str(key)) else _value(key, str(key))


def _value(key: str, value: Any) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    match value:
        case bool() | int():
            return json.dumps(value)
        case float():
            return repr(value)
        case str() | os.PathLike():
            return json.dumps(os.fspath(value), ensure_ascii=False).replace("\x7f", r"\u007f")
        case Mapping():
            return "{ " + ", ".join(_fields(value)) + " }"
        case list() | tuple() | range():
            return "[" + ", ".join(_value(key, item) for item in value) + "]"
    return _value(key, _shape(key, value))


def _shape(key: str, value: Any) -> Any:
    # PedPy's areas and lines hold one of Shapely's.
    shape = getattr(value, "polygon", getattr(value, "line", value))
    match getattr(shape, "geom_type", None):
        case None:
            raise InputError(f"`{key}`: a scenario cannot hold {value!r:.60}")
        case "Point":
            return [number for point in shape.coords for number in point]
        case "MultiPoint":
            return list(shape.geoms)
        case "LineString" | "LinearRing" if key != "walls":
            return list(shape.coords)
        case "LinearRing":
            return shape.wkt.replace("LINEARRING", "LINESTRING")
    return shape.wkt
