"""The files that proofs go to, and checking them."""

import atexit
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from . import _native, _options
from ._answer import Answer
from ._options import Outcome, Path, Turn

# A daemon thread never gets to remove its own unfinished file.
atexit.register(_native.abandon_outputs)


class NotProvedError(RuntimeError):
    """No proof was written: a limit was reached, or the win that was asked for does not exist.

    Attributes:
        reason: As in `Answer`.
        answer: What was found, which may include the outcome.
    """

    def __init__(self, reason: str, answer: Answer) -> None:
        super().__init__(reason, answer)
        self.reason = reason
        self.answer = answer

    def __str__(self) -> str:
        return f"no proof was written ({self.reason})"


@dataclass(frozen=True)
class Verdict:
    """The fields of `forcewin verify --json`. It is true if the proof is valid.

    A valid proof has the four fields of its claim, and an invalid one `line` and `error`. A
    claim in Renju may also have `last_moves`, as an `Answer` does.
    """

    valid: bool
    game: str | None = None
    board: str | None = None
    turn: Turn | None = None
    outcome: Outcome | Literal["win-or-draw", "draw-or-loss"] | None = None
    line: int | None = None
    error: str | None = None
    last_moves: list[str] | None = None

    def __bool__(self) -> bool:
        return self.valid


def verify(
    proof: Path,
    *,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    work: Path | None = None,
    emit: Path | None = None,
    force: bool = False,
) -> Verdict:
    """Check the proof in a file, plain or gzip, with a checker that shares no code with the solver.

    Args:
        proof: A proof, or an outline, whose gaps are then filled by search.
        time: The most seconds for the whole check, or None.
        memory, threads: As for `Solver`.
        work: A folder that keeps the filled parts of an outline. The same call goes on from there.
        emit: A file to write the filled proof to, with gzip if its name ends in `.gz`.
        force: Let that replace a file that is no earlier proof.

    Raises:
        OSError: A file cannot be read or written.
        TimeoutError, MemoryError: The check needs more `time` or `memory`, and so the proof is
            neither right nor wrong.
    """
    path = _options.path("proof", proof)
    memory, threads = _options.size(memory), _options.threads(threads)
    limits = _options.question(time)
    folder = None if work is None else _options.path("work", work)
    file = None if emit is None else destination("emit", emit, force, {"its input": path})
    if file and folder and os.path.dirname(os.path.realpath(file[0])) == os.path.realpath(folder):
        raise ValueError("the proof cannot go into the work folder")
    return Verdict(**_native.verify(path, memory, threads, limits, folder, file))


def destination(
    option: str, path: Path, force: bool, inputs: Mapping[str, Path | None]
) -> tuple[str, bool]:
    """Where a proof is to go. It may replace none of the `inputs`, whose keys describe them."""
    target = _options.path(option, path)
    for name, each in inputs.items():
        if each and all(map(os.path.exists, [each, target])) and os.path.samefile(each, target):
            raise ValueError(f"the proof would replace {name}")
    return target, bool(force)
