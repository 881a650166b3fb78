"""Code that was written for the release's Python package still runs."""

import forcewin
import pytest

from . import RECORDS, python_names

RELEASED = set((RECORDS / "python.txt").read_text().splitlines())


def requirements(facts):
    return {fact for fact in facts if fact.split()[1] == "requires"}


def test_no_name_parameter_default_or_field_is_gone():
    assert sorted(RELEASED - requirements(RELEASED) - set(python_names.facts())) == []


def test_no_released_function_requires_more():
    added = requirements(python_names.facts()) - RELEASED
    assert sorted(fact for fact in added if f"{fact.split()[0]} exists" in RELEASED) == []


def test_the_names_that_no_signature_shows_are_there(tmp_path):
    assert isinstance(forcewin.__version__, str)
    with pytest.raises(forcewin.NotProvedError) as caught:
        forcewin.solve(".o./.x./...", within=1, proof=tmp_path / "none.proof")
    assert (caught.value.reason, caught.value.answer.outcome) == ("no-such-win", "unknown")
