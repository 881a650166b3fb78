"""The command's JSON as objects. The native module writes it, with the command's own code."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

_Result = TypeVar("_Result")


def build(kind: type[_Result], values: dict[str, Any]) -> _Result:
    """The dataclass `kind`, with None for a key that is left out. A key it lacks is an error."""
    parts = _parts(cast(type, kind))
    built = {key: _built(parts[key], value) for key, value in values.items()}
    return kind(**dict.fromkeys(parts) | built)


def _built(kind: Any, value: Any) -> Any:
    if kind is None or value is None:
        return value
    return [_built(kind, each) for each in value] if isinstance(value, list) else build(kind, value)


@cache
def _parts(kind: type) -> dict[str, Any]:
    """For each field, the dataclass in its type, if there is one."""

    def within(hint: Any) -> Any:
        return hint if is_dataclass(hint) else next(filter(None, map(within, get_args(hint))), None)

    hints = get_type_hints(kind)
    return {field.name: within(hints[field.name]) for field in fields(kind)}
