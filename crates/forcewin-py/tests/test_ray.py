"""The labeller on single batches, which needs no cluster."""

import inspect
import os
import subprocess
import sys

import forcewin
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from boards import ENDLESS, array
from forcewin.ray import Labeller
from ray.data.block import BlockAccessor
from ray.data.extensions import ArrowTensorArray, ArrowVariableShapedTensorArray

# Not square, so that rows and columns cannot be confused.
GAME = "4,3,3,gravity"
EVERYTHING = {"shortest": True, "all_moves": True}
BOARDS = array(
    "..../..../x...", "..../o.../xxo.", "x.../..../....", "..../.o../.xox", "..../..../...."
)
FLAT = BOARDS.reshape(len(BOARDS), -1)
GOOD = BOARDS[0].tolist()
FORMATS = ["pyarrow", "numpy", "pandas"]


def tensors(boards):
    return pa.FixedShapeTensorArray.from_numpy_ndarray(boards)


COLUMNS = {
    "nested lists": pa.array(BOARDS.tolist()),
    "large lists": pa.array(BOARDS.tolist(), pa.large_list(pa.large_list(pa.uint8()))),
    "fixed-size lists": pa.array(BOARDS.tolist(), pa.list_(pa.list_(pa.int8(), 4), 3)),
    "flat lists": pa.array(FLAT.tolist()),
    "flat fixed-size floats": pa.array(FLAT.tolist(), pa.list_(pa.float32(), 12)),
    "Arrow's tensors": tensors(BOARDS),
    "Ray's tensors": ArrowTensorArray.from_numpy(BOARDS),
    "Ray's tensors of any shape": ArrowVariableShapedTensorArray.from_numpy(list(BOARDS)),
}


def batch_of(column, kind="pyarrow"):
    """The boards as Ray hands them over after they have been in Parquet."""
    file = pa.BufferOutputStream()
    table = pa.table({"id": range(100, 100 + len(column)), "board": column})
    pq.write_table(table, file, row_group_size=2)
    return BlockAccessor.for_block(pq.read_table(file.getvalue())).to_batch_format(kind)


def assert_labels(batch, labels, prefix=""):
    for name, expected in labels.to_dict().items():
        column = batch[prefix + name]
        found = column.to_pylist() if isinstance(batch, pa.Table) else list(column)
        np.testing.assert_array_equal(found, expected, name)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("form", COLUMNS)
def test_boards_are_read_in_every_form(form, kind):
    batch = batch_of(COLUMNS[form], kind)
    labelled = Labeller("board", GAME, **EVERYTHING)(batch)
    assert type(labelled) is type(batch)
    assert list(labelled["id"]) == list(batch["id"])
    assert_labels(labelled, forcewin.label(BOARDS, GAME, **EVERYTHING))


@pytest.mark.parametrize("form", COLUMNS)
@pytest.mark.parametrize("rows", [slice(1, 4), slice(3, 4), slice(0, 0)])
def test_a_slice_gives_its_own_rows_and_the_same_types(form, rows):
    labeller, table = Labeller("board", GAME, **EVERYTHING), pa.table({"board": COLUMNS[form]})
    assert labeller(table[rows]) == labeller(table)[rows]


def test_a_tensor_may_be_stored_in_another_order_of_axes():
    kind = pa.fixed_shape_tensor(pa.int64(), [4, 3], permutation=[1, 0])
    stored = pa.array(BOARDS.swapaxes(1, 2).reshape(FLAT.shape).tolist(), kind.storage_type)
    column = pa.ExtensionArray.from_storage(kind, stored)
    np.testing.assert_array_equal(column.to_numpy_ndarray(), BOARDS)
    labelled = Labeller("board", GAME, **EVERYTHING)(batch_of(column))
    assert_labels(labelled, forcewin.label(BOARDS, GAME, **EVERYTHING))


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("is_flat", [False, True])
@pytest.mark.parametrize(
    ("layout", "boards"),
    [
        ("kaggle", FLAT),
        ("pettingzoo", np.stack([BOARDS == 2, BOARDS == 1], axis=-1)),
        ("openspiel", np.stack([BOARDS[:, ::-1] == n for n in (1, 2, 0)], axis=1).astype(float)),
    ],
)
def test_other_layouts_are_read(layout, boards, is_flat, kind):
    column = pa.array((boards.reshape(len(boards), -1) if is_flat else boards).tolist())
    labelled = Labeller("board", GAME, layout=layout, **EVERYTHING)(batch_of(column, kind))
    assert_labels(labelled, forcewin.label(boards, GAME, layout=layout, **EVERYTHING))


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (None, "it is null"),
        ([GOOD[0], None, GOOD[2]], "null|differ in length"),
        ([[0, 0, 0, None], *GOOD[1:]], "null|is nan"),
        ([], r"shape \(0,\), but needs \(3, 4\) or \(12,\)"),
        (BOARDS[0].T.tolist(), r"shape \(4, 3\), but needs"),
        ([[0] * 3, [0] * 5, [0] * 4], "differ in length"),
        ([[0, 0, 0, 257], *GOOD[1:]], r"\[0, 3\] is 257"),
    ],
)
def test_a_row_without_a_board_is_named_or_marked(bad, cause, kind):
    rows = BOARDS.tolist()
    rows[3] = bad
    batch = batch_of(pa.array(rows), kind)
    with pytest.raises(ValueError, match=f"'id': 103, .*number 3 of its batch: .*({cause})"):
        Labeller("board", GAME)(batch)
    illegal = BOARDS.copy()
    illegal[3] = 1
    labelled = Labeller("board", GAME, strict=False, **EVERYTHING)(batch)
    assert_labels(labelled, forcewin.label(illegal, GAME, **EVERYTHING))


@pytest.mark.parametrize("form", ["Arrow's tensors", "Ray's tensors"])
@pytest.mark.parametrize("bad", [None, [None] + [0] * 11])
def test_a_null_in_a_tensor_is_not_taken_for_an_empty_cell(form, bad):
    kind = COLUMNS[form].type
    column = pa.ExtensionArray.from_storage(kind, pa.array([[0] * 12, bad], kind.storage_type))
    with pytest.raises(ValueError, match="number 1 of its batch: it is null or holds a null"):
        Labeller("board", GAME)(pa.table({"board": column}))


@pytest.mark.parametrize(
    "column",
    [
        pa.nulls(2),
        pa.array(["4453", "44"]),
        pa.array([1, 2]),
        pa.array([{"observation": GOOD}] * 2),
        ArrowVariableShapedTensorArray.from_numpy([np.zeros((4, 3)), np.zeros((2, 6))]),
    ],
)
def test_a_column_of_something_else_holds_no_boards(column):
    with pytest.raises(ValueError, match=r"column 'board' holds no board .*'id': 100"):
        Labeller("board", GAME)(batch_of(column))
    labelled = Labeller("board", GAME, strict=False)(batch_of(column))
    assert labelled["status"].to_pylist() == [forcewin.Status.ILLEGAL_BOARD] * 2


@pytest.mark.parametrize("make", [pa.table, dict, pd.DataFrame])
def test_no_column_is_replaced(make):
    batch = make({"cells": [GOOD], "move": ["mine"], "score": [1]})
    with pytest.raises(ValueError, match=r"replace the columns \['move'\]; pass a prefix"):
        Labeller("cells", GAME)(batch)
    with pytest.raises(ValueError, match=r"no column 'board', only \['cells', 'move', 'score'\]"):
        Labeller("board", GAME)(batch)
    labelled = Labeller("cells", GAME, prefix="best_")(batch)
    assert list(labelled["move"]) == list(batch["move"])
    assert_labels(labelled, forcewin.label([GOOD], GAME), "best_")


def test_the_options_are_those_of_label():
    own = set(inspect.signature(Labeller).parameters) - {"column", "prefix", "strict"}
    assert own == set(inspect.signature(forcewin.label).parameters) - {"boards", "progress"}
    limited = Labeller("board", ENDLESS, nodes=100)({"board": np.zeros((1, 12, 12))})
    assert limited["status"] == [forcewin.Status.LIMIT_REACHED]
    board = {"board": array("xx./oo./...")}
    assert [Labeller("board", "3,3,3", turn=turn)(board)["move"] for turn in "xo"] == [2, 5]
    wins = [Labeller("board", "3,3,3", within=plies)(board)["outcome"] for plies in (0, 1)]
    assert wins == [forcewin.NO_ANSWER, 1]
    assert "threads=1)" in repr(Labeller("board", GAME))
    assert "memory=1048576, threads=3)" in repr(Labeller("board", GAME, memory="1M", threads=3))


@pytest.mark.parametrize(
    "wrong", [{"game": None}, {"layout": "chess"}, {"time": 0}, {"threads": 0}, {"turn": "z"}]
)
def test_a_wrong_option_is_refused_before_any_batch(wrong):
    with pytest.raises((TypeError, ValueError), match=next(iter(wrong))):
        Labeller(**{"column": "board", "game": GAME} | wrong)


def test_ray_is_needed_by_its_own_module_alone():
    script = """
import sys, forcewin
assert not {"ray", "pyarrow", "pandas"} & set(sys.modules)
sys.modules["ray"] = None
import forcewin.ray
"""
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert error.endswith('needs ray, which comes with: pip install "forcewin[ray]"\n')


@pytest.mark.parametrize("address", ["", "local"])
def test_without_a_cluster_none_is_started(monkeypatch, tmp_path, address):
    def init(address=None):
        assert address == "auto"
        assert not os.environ["RAY_ADDRESS"]
        raise ConnectionError("Could not find any running Ray instance.")

    monkeypatch.setenv("RAY_ADDRESS", address)
    monkeypatch.setattr("ray.init", init)
    with pytest.raises(ConnectionError, match="no Ray cluster is running"):
        forcewin.ray.solve("empty", "tictactoe", work=tmp_path / "work")
    assert list(tmp_path.iterdir()) == []
