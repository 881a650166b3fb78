"""The command that comes with the package, beside the native one."""

import os
import signal
import subprocess
import sys
import time

import forcewin
import psutil
import pytest
import tomllib
from boards import ENDLESS, SAMPLE

PATIENCE = 60
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture
def both(program):
    return [[program], [sys.executable, "-m", "forcewin"]]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["explain", "--threads", "1", SAMPLE], 0),
        (["judge"], 0),
        (["--help"], 0),
        (["--version"], 0),
        (["solve", "--no-such-option"], 2),
        (["solve", os.fsdecode(b"x\xff")], 2),
        (["verify", "-"], 1),
        (["explain", "--game", ENDLESS, "--nodes", "9", "empty"], 3),
    ],
)
def test_it_prints_and_ends_as_the_native_one(both, root, arguments, code):
    text = (root / "samples/contest.in").read_bytes()
    runs = [subprocess.run([*each, *arguments], input=text, capture_output=True) for each in both]
    [(found, _, _)] = {(run.returncode, run.stdout, run.stderr) for run in runs}
    assert found == code


def test_ctrl_c_prints_what_is_known(both):
    # A shell starts background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for each in both:
        arguments = ["solve", "--json", "--time", "none", "--memory", "16M", "--game", ENDLESS]
        with subprocess.Popen([*each, *arguments, "empty"], **PIPES) as process:
            try:
                while psutil.Process(process.pid).cpu_times().user < 0.3:
                    assert process.poll() is None
                    time.sleep(0.01)
                process.send_signal(signal.SIGINT)
                output, errors = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
        assert (process.returncode, errors) == (130, b"")
        assert b'"reason":"interrupted"' in output


def test_a_closed_pipe_ends_it_quietly(both):
    for each in both:
        with subprocess.Popen([*each, "solve"], **PIPES) as process:
            process.stdout.close()
            _, errors = process.communicate(f"{SAMPLE}\n".encode() * 99, PATIENCE)
        assert (process.returncode, errors) == (0, b"")


def test_a_closed_output_is_not_taken_for_a_file(both, tmp_path):
    for each in both:
        command = [*each, "solve", "--proof", tmp_path / "proof", SAMPLE]
        assert subprocess.run(["sh", "-c", '"$@" >&-', "sh", *command]).returncode == 0
        assert forcewin.verify(tmp_path / "proof")


def test_the_installed_script_does_without_numpy(root):
    scripts = tomllib.loads((root / "pyproject.toml").read_text())["project"]["scripts"]
    module, function = scripts["forcewin"].split(":")
    script = f"import sys, {module}; print({module}.{function}(), 'numpy' in sys.modules)"
    run = [sys.executable, "-c", script, "judge", root / "samples/contest.in"]
    assert subprocess.check_output(run, text=True).split() == ["#####", "(0,1)", "0", "False"]


def test_every_name_is_there_although_it_is_imported_late():
    script = "import forcewin; names = dir(forcewin); from forcewin import *; print(*names)"
    names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in names if name[0] != "_"} == set(forcewin.__all__)
    assert not hasattr(forcewin, "missing")
