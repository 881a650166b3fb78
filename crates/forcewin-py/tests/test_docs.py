import doctest
import importlib
import inspect
import subprocess
import sys

import forcewin
import pytest


@pytest.mark.parametrize("module", ["", "._analysis", "._functions", "._position", "._sample"])
def test_the_examples_in_docstrings_run(module):
    failed, attempted = doctest.testmod(importlib.import_module(f"forcewin{module}"))
    assert (failed, attempted > 1) == (0, True)


def test_the_manuals_examples_run(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (root / "docs/python.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 10) == (0, True)


@pytest.mark.parametrize("name", ["solve", "label", "explain", "review", "puzzles"])
def test_a_function_takes_what_the_method_and_the_solver_take(name):
    def parameters(function):
        return list(inspect.signature(function).parameters.values())

    method = getattr(forcewin.Solver(), name)
    assert parameters(getattr(forcewin, name)) == parameters(method) + parameters(forcewin.Solver)


def test_the_stub_describes_the_native_module(tmp_path):
    stubtest = [sys.executable, "-m", "mypy.stubtest", "forcewin._native"]
    assert subprocess.run(stubtest, cwd=tmp_path).returncode == 0
