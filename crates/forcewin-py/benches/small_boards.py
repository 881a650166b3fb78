"""Times `label` on random 4x4 boards against the Rust library, and at ten times the size.

Run it from the root of the repository, with the package installed by pip.
"""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import forcewin
import numpy as np
from numpy.typing import NDArray

COUNT = 1_000_000
RUNS = 5
LIBRARY = ["cargo", "run", "--quiet", "--release", "--package", "forcewin", "--example", "label"]


def random_boards(count: int) -> NDArray[np.int8]:
    """Boards of 4 to 15 stones. On a few the side to move has won, which is illegal."""
    rng = np.random.default_rng(1568)
    stones = rng.integers(4, 16, size=(count, 1))
    moves = np.where(np.arange(16) < stones, np.arange(16) % 2 + 1, 0).astype(np.int8)
    return rng.permuted(moves, axis=1).reshape(count, 4, 4)


def by_library(boards: NDArray[np.int8]) -> tuple[int, float]:
    printed = subprocess.run(LIBRARY, input=boards.tobytes(), stdout=subprocess.PIPE, check=True)
    wins, *_, seconds, _ = printed.stdout.split()
    return int(wins), float(seconds)


def by_python(boards: NDArray[np.integer], threads: int | None = 1) -> tuple[int, float]:
    start = time.perf_counter()
    labels = forcewin.label(boards, threads=threads)
    seconds = time.perf_counter() - start
    return int((labels.outcome == 1).sum()), seconds


def megabytes(name: str) -> float:
    return int(re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def scale(boards: NDArray[np.int8]) -> None:
    """The time and the growth in memory, which Linux lets a process measure."""
    Path("/proc/self/clear_refs").write_text("5")
    before, (_, seconds) = megabytes("VmRSS"), by_python(boards)
    print(f"{len(boards):>12,} boards: {seconds:.2f} s, {megabytes('VmHWM') - before:.0f} MB more")


def main() -> None:
    many = random_boards(10 * COUNT)
    boards = many[:COUNT]
    wide = boards.astype(np.int64)
    runs: dict[str, Callable[[], tuple[int, float]]] = {
        "Rust library": lambda: by_library(boards),
        "Python, int8": lambda: by_python(boards),
        "Python, int64": lambda: by_python(wide),
        "Python, all cores": lambda: by_python(boards, None),
    }
    rounds = [[run() for run in runs.values()] for _ in range(RUNS)]
    if len({wins for results in rounds for wins, _ in results}) != 1:
        sys.exit("the labels differ")
    for index, name in enumerate(runs):
        seconds = median(results[index][1] for results in rounds)
        ratio = median(results[index][1] / results[0][1] for results in rounds)
        print(f"{name:<18} {seconds:.2f} s, {ratio:.2f} times the library")
    if sys.platform == "linux":
        scale(boards)
        scale(many)


if __name__ == "__main__":
    main()
