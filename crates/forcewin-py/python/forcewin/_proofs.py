"""The files that proofs go to, and checking them."""

import atexit
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from . import _native, _options
from ._answer import Answer
from ._options import Outcome, Path, Turn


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


def verify(proof: Path, *, memory: int | str | None = None, threads: int | None = None) -> Verdict:
    """Check the proof in a file, plain or gzip, with a checker that shares no code with the solver.

    The file may be an outline, whose gaps are then filled by so many `threads`, or by all cores.

    Raises:
        OSError: The file cannot be read.
        MemoryError: The proof needs more than `memory`, and so is neither right nor wrong.
    """
    path = _options.path("proof", proof)
    threads = _options.whole("threads", threads, 1, _options.MOST_THREADS)
    try:
        return Verdict(**_native.verify(path, _options.size(memory), threads))
    except OSError as error:
        raise type(error)(f"cannot read the proof {path!r}: {error}") from None


@contextmanager
def replacing(path: str) -> Iterator[str]:
    """A file to write, which takes the place of `path` only if all goes well."""
    target = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path):
        # A device or a pipe cannot be replaced.
        yield path
        return
    temporary = os.path.join(os.path.dirname(target), f".forcewin-{uuid.uuid4().hex}")

    def remove() -> None:
        with suppress(OSError):
            os.remove(temporary)

    # A daemon thread never gets to its `finally`.
    atexit.register(remove)
    try:
        if os.path.exists(target) or not os.path.basename(path):
            # This refuses a directory, and a file that is protected from writing.
            open(path, "ab").close()
        open(temporary, "xb").close()
        with suppress(OSError):
            shutil.copymode(target, temporary)
        yield temporary
        os.replace(temporary, target)
    except OSError as error:
        cause = error.strerror or error
        raise type(error)(f"cannot write the proof to {path!r}: {cause}") from None
    finally:
        remove()
        atexit.unregister(remove)
