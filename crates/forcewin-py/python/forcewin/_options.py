"""Checking the options that several functions share."""

import numbers
import os
import re
from types import EllipsisType
from typing import Literal, TypeGuard, get_args

from ._native import Game, Question

Path = str | os.PathLike[str]
Turn = Literal["x", "o"]
Layout = Literal[
    "pettingzoo", "pgx", "kaggle", "openspiel", "openspiel-egocentric", "openspiel-gomoku"
]
Outcome = Literal["win", "draw", "loss", "unknown"]
Rule = Literal["freestyle", "exact", "renju"]
Threats = Literal["fours", "threes", "fukumi"]
LabelTime = float | EllipsisType | None

MOST_THREADS = 1024
LONGEST_PUZZLE = 200
LARGEST = 2**63 - 1


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool)


def whole(name: str, value: int | None, least: int = 0, most: int = LARGEST) -> int | None:
    if value is None:
        return None
    if not is_whole(value):
        raise TypeError(f"{name} is a whole number or None, not {value!r}")
    return number(name, value, least, most)


def number(name: str, value: int, least: int = 0, most: int = LARGEST) -> int:
    if not is_whole(value):
        raise TypeError(f"{name} is a whole number, not {value!r}")
    if not least <= value <= most:
        span = f"at least {least}" if value < least else f"at most {most}"
        raise ValueError(f"{name} is {span}, not {value}")
    return int(value)


def threads(count: int | None) -> int | None:
    return whole("threads", count, 1, MOST_THREADS)


def level(value: int) -> int:
    return number("level", value, 1, 10)


def seed(value: int) -> int:
    return number("seed", value, most=2**64 - 1)


def choice(name: str, value: object, *choices: str) -> str | None:
    if value is None or (isinstance(value, str) and value in choices):
        return value
    raise ValueError(f"{name} is {', '.join(map(repr, choices))} or None, not {value!r}")


def game(name: str | None) -> Game | None:
    return None if name is None else required_game(name)


def required_game(name: str) -> Game:
    if not isinstance(name, str):
        raise TypeError(f'game is a name such as "connect4" or "7,6,4,gravity", not {name!r}')
    return Game(name)


def turn(name: Turn | None) -> str | None:
    return choice("turn", name, *get_args(Turn))


def rule(name: Rule | None) -> str | None:
    return choice("rule", name, *get_args(Rule))


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} takes the path of a file, not {value!r}")
    return os.fsdecode(value)


def seconds(time: float | None) -> float | None:
    if time is None:
        return None
    if isinstance(time, bool) or not isinstance(time, numbers.Real):
        raise TypeError(f"time is a number of seconds or None, not {time!r}")
    if not time > 0:
        raise ValueError(f"time is more than 0 seconds, or None for no limit, not {time}")
    return float(time)


def label_time(time: LabelTime, advice: bool) -> float | None:
    """Advice takes all the time that it gets, so it gets less by default."""
    return (2 if advice else 60) if time is ... else time


def question(
    time: float | None,
    nodes: int | None = None,
    threats: Threats | None = None,
    within: int | None = None,
    **flags: bool,
) -> Question:
    """The limits, and what to look for. The flags are `shortest`, `all_moves` and `line`."""
    return Question(
        within=whole("within", within),
        threats=choice("threats", threats, *get_args(Threats)),
        time=seconds(time),
        nodes=whole("nodes", nodes),
        **{name: bool(flag) for name, flag in flags.items()},
    )


def size(memory: int | str | None) -> int | None:
    """A number of bytes, which may be written as `256M`, in powers of 1024."""
    if not isinstance(memory, str):
        return whole("memory", memory, least=1)
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *(?:([kmgt])(?:i?b)?|b)", memory.strip().lower())
    if not match:
        raise ValueError(f'memory is a number of bytes or a size such as "256M", not {memory!r}')
    return size(int(float(match[1]) * 1024 ** "bkmgt".index(match[2] or "b")))
