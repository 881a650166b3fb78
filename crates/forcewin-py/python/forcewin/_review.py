"""What `review` takes and returns."""

import json
import reprlib
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from . import _display, _native, _options, _position, _text
from ._move import Move, MoveLike, playing
from ._options import Outcome, Rule, Turn
from ._results import OfPosition, Printed, Result, parse

RecordLike: TypeAlias = _text.Text | Iterable[MoveLike]
# The first position, the index of each move, and the line of the text on which the game starts.
Record: TypeAlias = tuple[_native.Position, list[int], int]


@dataclass(frozen=True)
class ReviewedMove(OfPosition):
    """One move of a game. The position and its `outcome` are those before the move.

    Attributes:
        ply: The move's number, from 1.
        move: A move that wins or draws there, if one is known.
        played: The move of the game.
        after: The outcome for the mover after it.
        verdict: What the move did to his prospects.
        chance, chance_after: His chance before and after it, as `Advice` has it. Each is an
            estimate where its outcome is unknown.
        advised_move: The move that looks best, where the chance is an estimate.
    """

    ply: int
    outcome: Outcome
    reason: str | None
    move: Move | None
    played: Move
    after: Outcome
    verdict: Literal[
        "found", "missed", "given-away", "unconfirmed", "allowed", "held", "lost", "unknown"
    ]
    chance: float | None
    chance_after: float | None
    advised_move: Move | None


@dataclass(frozen=True)
class ReviewSummary(OfPosition):
    """A game as a whole. The position and its `outcome` are those after the last move.

    Attributes:
        line: The line of the record on which the game starts.
        plies: Its number of moves.
        winner: The side that has won, or has a forced win in the last position.
        lost_by_ply: The move after which the loser was lost to the end; 0 if from the start.
        losing_ply: The same move, if he is proved to have had a better one.
        unknown: How many positions a limit left unknown.
        costly_plies: Up to three moves that have cost most by estimate, the dearest first. No
            proved mistake is among them.
    """

    line: int
    plies: int
    outcome: Outcome
    reason: str | None
    winner: Turn | None
    losing_ply: int | None
    lost_by_ply: int | None
    unknown: int
    costly_plies: list[int]


@dataclass(frozen=True)
class Review(Result, Printed):
    """The objects of `forcewin review --json`. It prints as a table, and a notebook draws it."""

    moves: list[ReviewedMove] = field(repr=False)
    summary: ReviewSummary
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        numbers = {
            (each.played.row, each.played.column): f"{each.turn}{each.ply}" for each in self.moves
        }
        board = _display.table(self.summary.game, self.summary.board, numbers)
        # The text starts with a diagram of the same board.
        text = _display.preformatted(str(self).partition("\n\n")[2])
        first = self.moves[0]
        places = [(first.turn, first.chance, first.outcome)]
        places += [(each.turn, each.chance_after, each.after) for each in self.moves]
        chances = [
            (chance if chance is None or side == "x" else 1 - chance, outcome != "unknown")
            for side, chance, outcome in places
        ]
        return board + _display.graph(chances) + text


def read(record: RecordLike, game: str | None, rule: Rule | None, ply: int | None) -> Record:
    rules, ply = _options.game(game), _options.whole("ply", ply, least=1)
    if isinstance(record, _text.KINDS):
        ruled = _options.rule(rule)
        return _text.read(record, lambda text: _native.read_record(text, rules, ruled, ply))
    is_flat = getattr(record, "ndim", 1) == 1 and not isinstance(record, Mapping | Set)
    if not (is_flat and isinstance(record, Iterable)):
        raise TypeError(
            f"record is text, a pathlib.Path or a list of moves, not {reprlib.repr(record)}"
        )
    if rules is None:
        raise ValueError('a list of moves needs game=, such as game="connect4"')
    moves, start = list(record), _position.read("empty", game, None, rule=rule)
    if not moves:
        raise ValueError("there are no moves to review")
    _options.whole("ply", ply, most=len(moves))
    position, played = start, []
    for index, move in enumerate(moves[:ply]):
        try:
            with playing(move) as given:
                played.append(position.find(given))
                position = position.play(given)
        except (TypeError, ValueError) as error:
            raise type(error)(f"record[{index}]: {error}") from None
    return start, played, 1


def from_native(lines: str, text: str) -> Review:
    *moves, closing = lines.splitlines()
    return parse(Review, closing, moves=[json.loads(move) for move in moves], _text=text)
