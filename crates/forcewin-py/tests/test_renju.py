import pickle

import forcewin
import pytest
from forcewin import Move, Position

CROSS = "f8a1g8a3h9a5h10a7"
TRAP = "f8e11g8f10h9g9h10a1d12"


def test_a_position_has_its_fouls_and_its_pass():
    position = Position(CROSS, "renju")
    assert position.forbidden == ["h8"]
    assert "h8" not in position.legal_moves()
    assert (position.legal_moves()[-1], position.legal_actions()[-1]) == ("pass", 225)
    assert position.play("pass") == position.play(225) == position.play(Move(None, None, "pass"))
    assert position.play("h8").winner == "o"
    with pytest.raises(ValueError, match="cannot be played"):
        Position(CROSS, "gomoku").play("pass")


@pytest.mark.parametrize("last", ["", "h8", " pass", " pass pass"])
def test_the_last_moves_survive_every_copy(last):
    position = Position(CROSS + last, "renju")
    answer = forcewin.solve(position, nodes=100)
    copies = [pickle.loads(pickle.dumps(position)), eval(repr(position)), Position(str(position))]
    assert [*copies, answer.position] == [position] * 4


@pytest.mark.parametrize("name", ["solve", "explain", "defend"])
@pytest.mark.parametrize("moves", [TRAP, TRAP + "i7"])
def test_the_results_are_the_commands(command, name, moves):
    def timeless(fields):
        skipped = ("nodes", "seconds")
        return {
            key: timeless(value) if isinstance(value, dict) else value
            for key, value in fields.items()
            if key not in skipped
        }

    found = getattr(forcewin, name)(moves, "renju", threads=1)
    [expected] = command(name, "--game", "renju", "--threads", "1", moves)
    assert timeless(found.to_dict()) == timeless(expected)
    assert found.forbidden == ["h8"]
    assert "<" in (found._repr_svg_() if name == "explain" else found._repr_html_())


def test_labels_have_an_action_for_the_pass():
    labels = forcewin.label([Position(TRAP, "renju")], all_moves=True, threats="fukumi", nodes=9999)
    assert labels.legal.shape == (1, 226)
    assert (labels.outcome[0], labels.legal[0, 225]) == (1, True)
