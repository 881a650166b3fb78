"""Each `console` block in the README and the docs prints what it shows."""

import os
import re
import shlex
import subprocess
import sys
import textwrap

import pytest

from .command import PATIENCE, PROGRAM, ROOT, run, serve

BLOCK = re.compile(r"^ *```console\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

# The figures that depend on the clock.
VARYING = [
    r'(?<="seconds":)[\d.e-]+',
    # `stress` gathers its evidence for a fixed time.
    r"\d+(?= boards checked, )|(?<= boards checked, )\d+",
]


def blocks():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            line = text.count("\n", 0, block.start()) + 1
            yield pytest.param(textwrap.dedent(block[1]), id=f"{page.relative_to(ROOT)}:{line}")


def masked(text):
    return re.sub("|".join(VARYING), "N", text)


def greeting(options, directory):
    """What `forcewin serve` prints, though the port that it would take may be in use."""
    if "--port" in options:
        at = options.index("--port")
        port, options = options[at + 1], options[:at] + options[at + 2 :]
    else:
        port = re.search(r"--port .*?\[default:\s+(\d+)\]", run("serve", "--help").stdout, re.S)[1]
    return re.sub(r"(?<=127\.0\.0\.1:)\d+", port, serve(*options, cwd=directory))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """One in which `forcewin` is the command under test, and `python3` this interpreter."""
    folder = tmp_path_factory.mktemp("bin")
    (folder / "forcewin").symlink_to(PROGRAM)
    path = os.pathsep.join([str(folder), os.path.dirname(sys.executable), os.environ["PATH"]])
    return os.environ | {"PATH": path, "NO_COLOR": "1"}


def test_examples_are_found():
    assert any(block.id.startswith("README.md") for block in blocks())
    assert any(block.id.startswith("docs") for block in blocks())


@pytest.mark.parametrize("block", list(blocks()))
def test_an_example_prints_what_it_shows(block, scratch, environment):
    transcript = ""
    for line in re.findall(r"^\$ (.*)", block, re.MULTILINE):
        transcript += f"$ {line}\n"
        words = shlex.split(line, comments=True)
        if words[:2] == ["forcewin", "serve"]:
            transcript += greeting(words[2:], scratch)
        else:
            transcript += subprocess.run(
                line,
                shell=True,
                cwd=scratch,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=PATIENCE,
            ).stdout
    assert masked(transcript) == masked(block)
