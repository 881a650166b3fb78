"""Starts a Ray cluster, runs the jobs of test_ray_cluster.py on it, and leaves what they gave in
the working directory. That test gives it the settings and the namespace that it needs."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import forcewin.ray
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import ray
from forcewin.ray import Labeller
from ray.data import ActorPoolStrategy

HERE = Path.cwd()
EXAMPLE = Path(__file__).parents[2] / "examples/label_parquet.py"
OPTIONS = {"column": "board", "game": "4,4,4", "shortest": True, "all_moves": True}
BATCH_SIZE = 50


class Witness(Labeller):
    """Notes each batch that it begins and ends."""

    def __init__(self, journal, **options):
        super().__init__(**options)
        self.journal = journal
        self.batches = 0

    def __call__(self, batch):
        self.batches += 1
        self.note("begun", batch)
        labelled = super().__call__(batch)
        self.before_the_end(batch)
        self.note("ended", batch)
        return labelled

    def before_the_end(self, batch):
        pass

    def note(self, event, batch):
        entry = {"event": event, "pid": os.getpid(), "batch": str(batch["id"][0])}
        with self.journal.open("a") as file:
            file.write(json.dumps(entry | {"count": self.batches, "labeller": repr(self)}) + "\n")


class Victim(Witness):
    """The first of these to reach its second batch is killed before it hands that one over."""

    def before_the_end(self, batch):
        if self.batches == 2:
            try:
                self.journal.with_suffix(".once").touch(exist_ok=False)
            except FileExistsError:
                return
            self.note("killed", batch)
            os.kill(os.getpid(), signal.SIGKILL)


def run(name, labeller, blocks, actors, **arguments):
    labelled = ray.data.from_arrow(blocks).map_batches(
        labeller,
        fn_constructor_kwargs=OPTIONS | {"journal": HERE / f"{name}.jsonl"},
        batch_size=BATCH_SIZE,
        compute=ActorPoolStrategy(size=actors),
        **arguments,
    )
    batches = labelled.iter_batches(batch_size=None, batch_format="pyarrow")
    pq.write_table(pa.concat_tables(batches), f"{name}.parquet")


def solve(name, kills):
    """A long run, of whose workers so many are killed, one at each step of its progress."""
    steps, killed = [], []

    def progress(state):
        steps.append(state)
        children = psutil.Process().children(recursive=True)
        for victim in [each for each in children if is_at_work(each)][: len(killed) < kills]:
            victim.kill()
            killed.append(victim.pid)

    options = {"work": HERE / name, "job_nodes": 5000, "memory": "64M", "progress": progress}
    answer = forcewin.ray.solve(game="7,4,4", **options).to_dict()
    Path(f"{name}.json").write_text(json.dumps(answer | {"steps": steps, "killed": killed}))


def steer():
    """The winning move of a run that is sent through it, and the errors of two that cannot be."""
    root, results = "h8a1i9a5", []
    for via in ([root + "h10"], ["h8a1i9a6h10"], root + "h10"):
        options = {"work": HERE / "via", "job_nodes": 1024, "memory": "64M", "workers": 1}
        try:
            results.append(forcewin.ray.solve(root, "renju", via=via, **options).move.name)
        except (TypeError, ValueError) as error:
            results.append(str(error))
    Path("via.json").write_text(json.dumps(results))


def is_at_work(process):
    try:
        return "_Worker" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return False


def addresses_in_use():
    """Both ends of every socket of the cluster, listening ones included."""
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        try:
            connections = process.net_connections()
        except psutil.NoSuchProcess:
            continue
        yield from (end.ip for each in connections for end in (each.laddr, each.raddr) if end)


def main():
    cluster = ray.init(
        address="local",
        num_cpus=2,
        # Ray asks Google's metadata service about any TPU that it finds.
        resources={"TPU": 0},
        num_gpus=0,
        include_dashboard=False,
        object_store_memory=100 << 20,
    )
    boards = pq.read_table("boards.parquet")
    blocks = [pa.table(batch) for batch in boards.to_batches(BATCH_SIZE)]
    run("calm", Witness, blocks, actors=1, num_cpus=2)
    run("killed", Victim, blocks, actors=2, num_cpus=1, batch_format="pyarrow")
    flags = ["--game", OPTIONS["game"], "--shortest", "--all-moves"]
    subprocess.run(
        [sys.executable, EXAMPLE, "boards.parquet", "example", *flags],
        env=os.environ | {"RAY_ADDRESS": cluster.address_info["address"]},
        check=True,
    )
    solve("work", kills=1)
    steer()
    network = {
        "interfaces": [name for name, state in psutil.net_if_stats().items() if state.isup],
        "nodes": [node["NodeManagerAddress"] for node in ray.nodes()],
        "sockets": sorted(set(addresses_in_use())),
    }
    Path("network.json").write_text(json.dumps(network))
    ray.shutdown()


if __name__ == "__main__":
    main()
