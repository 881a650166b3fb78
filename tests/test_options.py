"""Every option is documented and accepted."""

import re

import pytest

from .command import ROOT, run, serve

ANSWERED, CHECK_FAILED, LIMIT_REACHED = 0, 1, 3

LINES = (ROOT / "tests/command_lines.txt").read_text().splitlines()
PATTERNS = [line for line in LINES if line and not line.startswith("#")]
PAGES = ["commands", "engine", "long-runs", "testing-solutions"]


def expand(pattern):
    """The arguments of each command line that a pattern stands for."""
    choice = re.search(r"\{(.*?)\}", pattern)
    if choice is None:
        yield pattern.split()
    else:
        for word in choice[1].split():
            yield from expand(pattern.replace(choice[0], word, 1))


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z\d-]*", text))


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_command_line_is_accepted(pattern, files):
    for arguments in expand(pattern):
        for earlier in files.glob("new.*"):
            earlier.unlink()
        if arguments[0] == "serve" and arguments[-1] not in ("-h", "--help"):
            options = [] if "--port" in arguments else arguments[1:]
            assert "http://" in serve(*options, cwd=files), arguments
        else:
            done = run(*arguments, cwd=files)
            codes = (
                [CHECK_FAILED] if {"false", "--check"} & {*arguments} else [ANSWERED, LIMIT_REACHED]
            )
            assert done.returncode in codes, (arguments, done.stderr)


def test_the_lines_use_just_the_options_that_the_manual_has():
    manual = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in PAGES)
    assert options_in("\n".join(PATTERNS)) - {"--version"} == options_in(manual)
