"""A long run whose jobs Ray's actors do. The tree and its journal stay with the caller."""

import math
import os
from collections.abc import Callable, Iterable
from contextlib import closing
from time import monotonic
from typing import Any

import ray

from . import _native, _options, _position
from ._answer import Answer
from ._options import Layout, Path, Rule, Turn
from ._position import PositionLike
from ._results import parse
from ._warning import warn

# How often Ray repeats a job whose worker has died, before the run fails.
_RETRIES = 8

# The seconds between checks of the deadline, and of whether the cluster has grown.
_TICK = 1.0


class _Worker:
    """One solver, which keeps its tables from job to job."""

    def __init__(self, root: str, memory: int | None) -> None:
        self._root = _position.read(root, None, None)
        self._solver = _native.Solver(memory, 1, False, None)

    def is_ready(self) -> None:
        pass

    def work(self, job: str) -> str:
        return self._solver.work(self._root, job, lambda _: None)


def solve(
    position: PositionLike = "empty",
    game: str | None = None,
    *,
    work: Path,
    workers: int | None = None,
    time: float | None = None,
    memory: int | str | None = None,
    job_nodes: int | None = None,
    via: Iterable[PositionLike] = (),
    turn: Turn | None = None,
    rule: Rule | None = None,
    ply: int | None = None,
    layout: Layout | None = None,
    progress: Callable[[str], object] | None = None,
) -> Answer:
    """Solve one hard position on a Ray cluster, as `forcewin solve --work` does on one machine.

    The same call goes on after any stop, and so does that command, which also writes the proof
    or the outline. Only the caller's machine needs the folder.

    Args:
        position, game, rule, turn, ply, layout: As for `forcewin.solve`.
        work: The folder that keeps the progress.
        workers: How many actors to use, each with one CPU. The default is one for each CPU of the
            cluster, also as it grows.
        time: The seconds after which to pause, with the outcome `unknown`.
        memory: The most for each actor's tables. The tree here may take a quarter as much.
        job_nodes: The nodes after which a job is split. Smaller jobs keep more workers busy.
        via: Positions, such as known openings. The move that reaches one is tried first.
        progress: Gets a text such as `21 of 35 replies to h8`, whenever that changes.

    Raises:
        ConnectionError: There is no cluster to `join`.
        OSError: The folder cannot be written, or another run is using it.
        ValueError: It is damaged or for another position, or one of `via` does not follow.
    """
    parsed = _position.read(position, game, turn, ply, layout, rule)
    workers = _options.whole("workers", workers, least=1)
    deadline = monotonic() + (_options.seconds(time) or math.inf)
    size, nodes = _options.size(memory), _options.whole("job_nodes", job_nodes, least=1024)
    if isinstance(via, str):
        raise TypeError(f"via is a list of positions, such as [{via!r}]")
    ways = [_position.read(way, parsed.game.name, None) for way in via]
    join()
    with (
        closing(_native.Run(parsed, _options.path("work", work), size, nodes, ways)) as run,
        closing(_Crew(run, _position.as_text(parsed), size)) as crew,
    ):
        is_settled, damaged, shown = run.state()
        if damaged:
            warn(f"the journal has damaged lines ({damaged}); that work is done again")
        while not is_settled and (left := deadline - monotonic()) > 0:
            crew.hire(workers)
            crew.step(min(left, _TICK))
            is_settled, _, state = run.state()
            if progress and state and state != shown:
                progress(shown := state)
        return parse(Answer, run.answer())


def join() -> None:
    """Join the cluster that RAY_ADDRESS names, or else the one that runs on this machine.

    Unlike a bare `ray.init()`, this never starts a cluster, which would be open to the network.

    Raises:
        ConnectionError: No cluster is running.
    """
    if ray.is_initialized():
        return
    missing = ConnectionError(
        "no Ray cluster is running; start one with `ray start --head`, or call ray.init() first"
    )
    # That address would have Ray start a cluster.
    if os.environ.get("RAY_ADDRESS") == "local":
        raise missing
    try:
        ray.init(address="auto")
    except ConnectionError as error:
        raise missing from error


class _Crew:
    """The actors, each with at most one job. Ray restarts one that dies, and repeats its job."""

    def __init__(self, run: _native.Run, root: str, memory: int | None) -> None:
        self._run, self._root, self._memory = run, root, memory
        self._actors: list[Any] = []
        self._idle: list[int] = []
        self._busy: dict[Any, int] = {}
        self._counted = -math.inf

    def hire(self, workers: int | None) -> None:
        if monotonic() - self._counted < _TICK:
            return
        self._counted = monotonic()
        cluster: Any = ray
        kind = cluster.remote(num_cpus=1, max_restarts=-1, max_task_retries=_RETRIES)(_Worker)
        wanted = workers or max(1, int(cluster.cluster_resources().get("CPU", 0)))
        for number in range(len(self._actors), wanted):
            self._actors.append(kind.remote(self._root, self._memory))
            # An actor gets no job until it has started, as the cluster may have no room for it.
            self._busy[self._actors[number].is_ready.remote()] = number

    def step(self, patience: float) -> None:
        """Hands out jobs, and records a report if one comes in time."""
        while self._idle and (job := self._run.next_job(self._idle[-1])):
            number = self._idle.pop()
            self._busy[self._actors[number].work.remote(job)] = number
        for done in ray.wait(list(self._busy), timeout=patience)[0]:
            self._idle.append(self._busy.pop(done))
            if report := ray.get(done):
                self._run.record(report)

    def close(self) -> None:
        for actor in self._actors:
            ray.kill(actor)
