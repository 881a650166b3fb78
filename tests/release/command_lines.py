"""The command lines of `records/commands.txt`."""

import re

from . import RECORDS


def patterns():
    lines = (RECORDS / "commands.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def expand(pattern):
    """The arguments of each command line that a pattern stands for."""
    choice = re.search(r"\{(.*?)\}", pattern)
    if choice is None:
        yield pattern.split()
    else:
        for word in choice[1].split():
            yield from expand(pattern.replace(choice[0], word, 1))
