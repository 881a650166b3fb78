import doctest
import importlib
import inspect
import re
import subprocess
import sys
from operator import attrgetter

import forcewin
import forcewin.ray
import pytest

NAMES = "Position Solver defend explain label puzzles review sample solve verify"
FUNCTIONS = [*attrgetter(*NAMES.split())(forcewin), forcewin.ray.Labeller, forcewin.ray.solve]


def parameters(function):
    return dict(inspect.signature(function).parameters)


@pytest.mark.parametrize("module", ["", "._functions", "._position", "._sample"])
def test_the_examples_in_docstrings_run(module):
    failed, attempted = doctest.testmod(importlib.import_module(f"forcewin{module}"))
    assert (failed, attempted > 1) == (0, True)


def test_the_manuals_examples_run(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (root / "docs/python.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 10) == (0, True)


@pytest.mark.parametrize("name", ["solve", "label", "explain", "defend", "review", "puzzles"])
def test_a_function_takes_what_the_method_and_the_solver_take(name):
    expected = parameters(getattr(forcewin.Solver(), name)) | parameters(forcewin.Solver)
    if name == "defend":
        del expected["book"]
    assert list(parameters(getattr(forcewin, name)).items()) == list(expected.items())


def test_the_manuals_arguments_exist(root):
    text = (root / "docs/python.md").read_text()
    # The function's name may be a link.
    calls = re.findall(r"(\w+)(?:`\]\(\S+?\)`)?\(([\w, ]*=[\w=, ]*)\)`", text)
    assert len(calls) >= 5
    for name, shown in calls:
        assert set(re.findall(r"\w+", shown)) <= parameters(getattr(forcewin, name)).keys()
    known = {name for each in FUNCTIONS for name in parameters(each)}
    assert set(re.findall(r"`(\w+)=", text)) <= known


def test_the_tables_of_rays_options_are_right(root):
    tables = re.findall(r"^\| Option.*\n(?:\|.*\n)+", (root / "docs/ray.md").read_text(), re.M)
    for function, table in zip([forcewin.ray.Labeller, forcewin.ray.solve], tables, strict=True):
        first_column = " ".join(row.split("|")[1] for row in table.splitlines())
        assert set(re.findall(r"`(\w+)`", first_column)) <= parameters(function).keys()


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_a_docstring_describes_just_the_arguments(function):
    section = inspect.getdoc(function).partition("Args:\n")[2].partition("\n\n")[0]
    described = ", ".join(re.findall(r"^ {4}(\w[\w, ]*):", section, re.M)).split(", ")
    assert set(described) == parameters(function).keys()


def test_the_stub_describes_the_native_module(tmp_path):
    stubtest = [sys.executable, "-m", "mypy.stubtest", "forcewin._native"]
    assert subprocess.run(stubtest, cwd=tmp_path).returncode == 0
