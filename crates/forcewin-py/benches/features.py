"""The Python side of the benchmark `features`: does a job, and prints its seconds."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import forcewin


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text())
    game = job["game"]
    alone: dict[str, Any] = {"threads": 1, "time": None}
    limits = {**alone, "game": game, "nodes": job["nodes"], "book": False}
    calls: dict[str, Callable[[str], object]] = {
        "solve": lambda text: forcewin.solve(text, **limits),
        "all": lambda text: forcewin.solve(text, all_moves=True, **limits),
        "shortest": lambda text: forcewin.solve(text, shortest=True, **limits),
        "proof": lambda text: forcewin.solve(text, proof=job["output"], **limits),
        "verify": forcewin.verify,
        "explain": lambda text: forcewin.explain(text, **limits),
        "defend": lambda text: forcewin.defend(text, game, nodes=job["nodes"], **alone),
        "review": lambda text: forcewin.review(text, **limits),
        "advise": lambda text: forcewin.advise(text, **limits),
        "puzzles": lambda count: forcewin.puzzles(game, win_in=3, count=int(count), **alone),
        "read": lambda path: forcewin.label(Path(path).read_text().split(), within=1, **limits),
    }
    call = calls[job["feature"]]
    # Some modules are imported at their first use.
    forcewin.label(["empty"], game, nodes=1)
    start = time.perf_counter()
    for text in job["inputs"]:
        call(text)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
