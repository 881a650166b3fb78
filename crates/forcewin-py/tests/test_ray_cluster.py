"""The labeller and a long run on a real cluster, which is started once, by ray_cluster/jobs.py."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import forcewin
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ray_cluster.launch import own_network, run_jobs

LOOPBACK = {"127.0.0.1", "::ffff:127.0.0.1", "::1", "localhost"}


@pytest.fixture(scope="module")
def boards():
    """Positions of 4 to 11 stones. In some, play went on after a win, which makes them illegal."""
    random = np.random.default_rng(0)
    order = random.permuted(np.tile(np.arange(16), (400, 1)), axis=1)
    boards = np.where(order < random.integers(4, 12, (400, 1)), 1 + order % 2, 0)
    return boards.reshape(-1, 4, 4)


@pytest.fixture(scope="module")
def table(boards):
    ids = range(len(boards))
    # NumPy would turn these into floats, and round them.
    seeds = [2**60 + each if each % 3 else None for each in ids]
    return pa.table({"id": ids, "seed": seeds, "board": boards.tolist()})


@pytest.fixture(scope="module")
def namespace():
    return own_network()


@pytest.fixture(scope="module")
def results(table, namespace):
    # Ray's sockets lie in here, and pytest's directories are too long for a socket's name.
    with tempfile.TemporaryDirectory(prefix="fw", dir="/tmp") as home:
        pq.write_table(table, Path(home, "boards.parquet"))
        run_jobs(Path(home), namespace)
        yield Path(home)


def journal(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("output", ["calm.parquet", "killed.parquet", "example"])
def test_each_row_comes_once_with_the_local_labels(results, boards, table, output):
    local = forcewin.label(boards, "4,4,4", shortest=True, all_moves=True).to_dict()
    assert set(local["outcome"]) == {-1, 0, 1, forcewin.NO_ANSWER}
    written = pq.read_table(results / output).sort_by("id")
    assert written.column_names == table.column_names + list(local)
    assert written["id"] == table["id"]
    for name, labels in local.items():
        np.testing.assert_array_equal(written[name].to_pylist(), labels, name)


@pytest.mark.parametrize("output", ["killed.parquet", "example"])
def test_arrow_batches_keep_the_other_columns_exactly(results, table, output):
    assert pq.read_table(results / output).sort_by("id").select(table.column_names) == table


def test_a_worker_was_killed_in_mid_run_and_another_did_its_batch(results):
    entries = journal(results / "killed.jsonl")
    [death] = [entry for entry in entries if entry["event"] == "killed"]
    own = [entry["event"] for entry in entries if entry["pid"] == death["pid"]]
    assert own == ["begun", "ended", "begun", "killed"]
    later = entries[entries.index(death) + 1 :]
    assert [each["event"] for each in later if each["batch"] == death["batch"]] == [
        "begun",
        "ended",
    ]


@pytest.mark.parametrize(("job", "cpus"), [("calm", 2), ("killed", 1)])
def test_an_actor_has_a_thread_for_each_of_its_cpus(results, job, cpus):
    [labeller] = {entry["labeller"] for entry in journal(results / f"{job}.jsonl")}
    assert f"threads={cpus})" in labeller


def test_one_labeller_serves_all_batches_of_an_actor(results):
    ended = [each["count"] for each in journal(results / "calm.jsonl") if each["event"] == "ended"]
    assert ended == list(range(1, 9))


def test_a_long_run_outlives_a_worker_and_the_command_proves_it(results):
    answer = json.loads((results / "work.json").read_text())
    assert (answer["outcome"], len(answer["killed"])) == ("draw", 1)
    assert "0 of 8 moves" in answer["steps"]
    files = ["--work", results / "work", "--outline", results / "draw.outline"]
    command = [sys.executable, "-m", "forcewin", "solve", "--game=7,4,4", "--json", *files, "empty"]
    local = json.loads(subprocess.check_output(command))
    assert [local[key] for key in ("move", "nodes")] == [answer["move"], answer["nodes"]]
    assert forcewin.verify(results / "draw.outline").outcome == "draw"


def test_a_long_run_goes_via_the_positions_that_it_is_given(results):
    assert json.loads((results / "via.json").read_text()) == [
        "h10",
        "via[0] does not follow from the position",
        "via is a list of positions, such as ['h8a1i9a5h10']",
    ]


def test_the_cluster_keeps_to_loopback(results, namespace):
    network = json.loads((results / "network.json").read_text())
    assert network["nodes"] == ["127.0.0.1"]
    assert {"127.0.0.1"} <= set(network["sockets"]) <= LOOPBACK
    assert {"127.0.0.1"} <= set((results / "hosts.log").read_text().split()) <= LOOPBACK
    if namespace:
        assert network["interfaces"] == ["lo"]
