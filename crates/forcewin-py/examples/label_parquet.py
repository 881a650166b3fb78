"""Label the boards in Parquet files on a Ray cluster, and write them with their labels.

    python label_parquet.py boards/ labelled/ --game connect4 --all-moves

It joins the cluster that RAY_ADDRESS names, or one that runs here. It never starts one, as Ray
would open that to the whole network: docs/ray.md shows how to start one safely.
"""

import argparse
import os
import sys
from contextlib import suppress

import ray
from forcewin.ray import Labeller, join
from ray.data import ActorPoolStrategy, SaveMode
from ray.exceptions import RayError


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("source", help="a Parquet file or a directory of them, as a path or a URL")
    add("destination", help="a directory that does not exist yet")
    add("--game", required=True, help="a name such as connect4, or COLUMNS,ROWS,K[,gravity]")
    add("--column", default="board", help="the column of boards (default: board)")
    add("--layout", help="the library whose arrays these are, such as pettingzoo")
    add("--shortest", action="store_true", help="add the distances to the end")
    add("--all-moves", action="store_true", help="add the result of every move")
    add("--time", type=float, default=60, help="the most seconds for each board (default: 60)")
    add("--prefix", default="", help="goes before the names of the new columns")
    add("--lenient", dest="strict", action="store_false", help="mark malformed rows as illegal")
    add("--memory", help="the most that each actor's tables may take, such as 256M")
    add("--actors", type=positive, help="the most that label at once (default: as many as fit)")
    add("--batch-size", type=positive, default=1024, help="rows in each call (default: 1024)")
    return parser.parse_args()


def located(place: str) -> str:
    """Ray's workers need not share this process's working directory."""
    return place if "://" in place else os.path.abspath(place)


def main() -> None:
    options = vars(arguments())
    source, destination = located(options.pop("source")), located(options.pop("destination"))
    actors, batch_size = options.pop("actors"), options.pop("batch_size")
    # What is wrong already should not have to wait for the cluster.
    if "://" not in source and not os.path.exists(source):
        sys.exit(f"error: {source!r} does not exist")
    if os.path.exists(destination):
        sys.exit(f"error: {destination!r} exists already")
    try:
        Labeller(**options)
    except ValueError as error:
        sys.exit(f"error: {error}")

    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        join()
    except ConnectionError as error:
        sys.exit(f"error: {error}")
    labelled = ray.data.read_parquet(source).map_batches(
        Labeller,
        fn_constructor_kwargs=options,
        batch_format="pyarrow",
        batch_size=batch_size,
        # A pool of fixed size could take every CPU, and leave none for reading and writing.
        compute=ActorPoolStrategy(min_size=1, max_size=actors),
        num_cpus=1,
    )
    try:
        labelled.write_parquet(destination, mode=SaveMode.ERROR)
    except RayError as error:
        # An empty directory would only stand in the way of the next try.
        with suppress(OSError):
            os.rmdir(destination)
        sys.exit(f"{error}\nerror: the job failed; whatever is in {destination!r} is incomplete")


if __name__ == "__main__":
    main()
