"""The command's JSON as objects. The native module writes it, with the command's own code."""

import json
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_type_hints

from ._options import Turn
from ._position import Position

_Result = TypeVar("_Result")

# The keys that the JSON leaves out where it has no value for them.
_OPTIONAL = {"reason", "row", "column", "last_moves", "forbidden", "fouls"}


@dataclass(frozen=True)
class Result:
    """An object of the command's JSON."""

    def to_dict(self) -> dict[str, Any]:
        """The fields as the command's JSON has them."""
        plain: dict[str, Any] = _plain(self)
        return plain


@dataclass(frozen=True)
class OfPosition(Result):
    """A result that is about one position.

    Attributes:
        forbidden: In Renju, the names of the cells on which Black may not play.
        last_moves: In Renju, the passes or the foul that came last, if any did.
    """

    game: str
    board: str
    turn: Turn
    last_moves: list[str] | None = field(default=None, kw_only=True)
    forbidden: list[str] | None = field(default=None, kw_only=True)

    @property
    def position(self) -> Position:
        """The position of `game`, `board`, `turn` and `last_moves`."""
        stated = {"game": self.game, "board": self.board, "last_moves": self.last_moves}
        return Position(json.dumps(stated | {"turn": self.turn}))


class Printed:
    """IPython shows this as it prints."""

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


def build(kind: type[_Result], values: dict[str, Any]) -> _Result:
    """The dataclass `kind`, with None for a key that is left out. A key it lacks is an error."""
    parts = _parts(cast(type, kind))
    built = {key: _built(parts[key], value) for key, value in values.items()}
    return kind(**dict.fromkeys(parts) | built)


def _built(kind: Any, value: Any) -> Any:
    if kind is None or value is None:
        return value
    return [_built(kind, each) for each in value] if isinstance(value, list) else build(kind, value)


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if not is_dataclass(value):
        return value
    return {
        key: _plain(each)
        for key, each in vars(value).items()
        if not key.startswith("_") and not (each is None and key in _OPTIONAL)
    }


@cache
def _parts(kind: type) -> dict[str, Any]:
    """For each field, the dataclass in its type, if there is one."""

    def within(hint: Any) -> Any:
        return hint if is_dataclass(hint) else next(filter(None, map(within, get_args(hint))), None)

    hints = get_type_hints(kind)
    return {each.name: within(hints[each.name]) for each in fields(kind)}
