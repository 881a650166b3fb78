"""The release's JSON keys are still printed, with values of the same types."""

import json

import pytest

from ..command import objects
from . import RECORDS

PRINTED = json.loads((RECORDS / "json.json").read_text())

# Programs branch on the values of these keys.
WORDS = {"outcome", "reason", "after", "verdict", "turn", "winner", "valid", "book"}


def shape(value, path="", key=None):
    """Each key by its path, with the type of its value or the word itself."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield f"{path}.{name}"
            yield from shape(inner, f"{path}.{name}", name)
    elif isinstance(value, list):
        for inner in value:
            yield from shape(inner, f"{path}[]")
    elif key in WORDS:
        yield f"{path} is {json.dumps(value)}"
    elif value is not None:
        yield f"{path} is of type {type(value).__name__}"


@pytest.mark.parametrize("line", PRINTED)
def test_no_key_is_gone(line, files):
    released = set(shape(PRINTED[line]))
    assert released
    assert released - set(shape(objects(*line.split(), cwd=files))) == set()
