"""The release's subcommands, options and values are still accepted."""

import pytest

from ..command import run, serve
from .command_lines import expand, patterns

ANSWERED, CHECK_FAILED, LIMIT_REACHED = 0, 1, 3


@pytest.mark.parametrize("pattern", patterns())
def test_a_command_line_is_accepted(pattern, files):
    for arguments in expand(pattern):
        for earlier in files.glob("new.*"):
            earlier.unlink()
        if arguments[0] == "serve" and arguments[-1] not in ("-h", "--help"):
            assert "http://" in serve(*arguments[1:], cwd=files), arguments
        else:
            done = run(*arguments, cwd=files)
            codes = [CHECK_FAILED] if "false" in arguments else [ANSWERED, LIMIT_REACHED]
            assert done.returncode in codes, (arguments, done.stderr)
