"""Code asks for a fact about a game and not for its rule's name, so a new rule is not mistaken."""

import re

from .command import ROOT

QUESTION = re.compile(r"\.(?:is_renju|has_gravity|is_exact|rule)\(\)")

# The checker and minimax have rules of their own.
MAY_ASK = (
    "forcewin-solver/src/rules/",
    "forcewin-notation/",
    "forcewin-check/",
    "forcewin-minimax/",
)


def asks(source):
    is_test = source.stem in ("tests", "testing") or "tests" in source.parts[-2:]
    code = source.read_text(encoding="utf-8").partition("#[cfg(test)]\nmod tests {")[0]
    return not is_test and QUESTION.search(code)


def test_only_the_rules_and_the_notation_ask_for_the_name_of_a_rule():
    crates = ROOT / "crates"
    asking = [it.relative_to(crates).as_posix() for it in crates.glob("*/src/**/*.rs") if asks(it)]
    assert asking
    assert [path for path in asking if not path.startswith(MAY_ASK)] == []
