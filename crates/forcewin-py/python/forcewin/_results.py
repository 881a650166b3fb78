"""The command's JSON as objects. The native module writes it, with the command's own code."""

import json
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from typing import Any, Final, TypeVar, get_args, get_type_hints

from ._options import Turn
from ._position import Position

_Result = TypeVar("_Result")

# The keys that the JSON leaves out, where others would be null.
_OPTIONAL = {"reason", "row", "column", "last_moves", "forbidden", "fouls"}

# The metadata of any other field that it leaves out.
LEFT_OUT: Final = {"is_left_out": True}


@dataclass(frozen=True)
class Result:
    """An object of the command's JSON."""

    def to_dict(self) -> dict[str, Any]:
        """The fields as the command's JSON has them."""
        return _plain_fields(self)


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
    """Makes IPython show an object's `str`, and not its `repr`."""

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


def parse(kind: type[_Result], text: str, **more: Any) -> _Result:
    """The dataclass `kind` from its JSON, and from `more` fields that the JSON lacks."""
    result: _Result = _built(kind, json.loads(text) | more)
    return result


def _built(kind: Any, value: Any) -> Any:
    """`value` with its objects as dataclasses. A key that the dataclass lacks is an error."""
    if isinstance(value, list):
        return [_built(kind, each) for each in value]
    if not isinstance(value, dict):
        return value
    hints = _hints(kind)
    absent = {key: False if hint is bool else None for key, hint in hints.items()}
    return kind(**absent | {key: _built(_class_in(hints[key]), value[key]) for key in value})


_hints = cache(get_type_hints)


@cache
def _class_in(hint: Any) -> Any:
    """The dataclass in a type such as `list[Move] | None`, if there is one."""
    return hint if is_dataclass(hint) else next(filter(None, map(_class_in, get_args(hint))), None)


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, Result):
        return value.to_dict()
    return _plain_fields(value) if is_dataclass(value) else value


def _plain_fields(instance: Any) -> dict[str, Any]:
    optional = _OPTIONAL | {each.name for each in fields(instance) if each.metadata == LEFT_OUT}
    return {
        key: _plain(value)
        for key, value in vars(instance).items()
        if not key.startswith("_") and not (value is None and key in optional)
    }
