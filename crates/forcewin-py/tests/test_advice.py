"""Advice, opponents, and the arrays that are made with them."""

import forcewin
import numpy as np
import pytest

QUIET = forcewin.Position("c3d4e3c5", game="renju")
EXACTLY = {"time": None, "nodes": 2000, "threads": 1}


def test_advice_has_the_fields_of_the_json_and_repeats_itself():
    one, other = (forcewin.advise(QUIET, top=3, **EXACTLY) for _ in range(2))
    assert (one.outcome, one.position, len(one.moves)) == ("unknown", QUIET, 3)
    assert one.moves == other.moves
    assert 0 < one.chance == one.moves[0].chance < 1
    assert set(one.to_dict()["moves"][0]) == {"row", "column", "name", "outcome", "chance", "line"}
    assert QUIET.play(one.moves[0]).turn == "o"
    assert "~" in str(one)
    assert "~" in one._repr_html_()


def test_proved_advice_has_no_estimate():
    advice = forcewin.advise(".o./.x./...")
    assert (advice.outcome, advice.chance, advice.to_dict()["plies"]) == ("win", 1, 5)
    assert "~" not in str(advice) + advice._repr_html_()


@pytest.mark.parametrize("game", ["tictactoe", "connect4", "9,9,5"])
def test_opponents_play_to_the_end_and_a_seed_repeats_the_game(game):
    def moves(seed):
        position = forcewin.Position(game=game)
        while not position.is_over:
            level = 2 if position.turn == "x" else 10
            position = position.play(forcewin.play(position, level=level, seed=seed, **EXACTLY))
            yield position

    assert list(moves(1)) == list(moves(1))
    with pytest.raises(ValueError, match="the game is over"):
        forcewin.play(list(moves(2))[-1])


@pytest.mark.parametrize("level", [0, 11])
def test_a_level_is_from_1_to_10(level):
    with pytest.raises(ValueError, match="level is at"):
        forcewin.play(QUIET, level=level)
    with pytest.raises(ValueError, match="level is at"):
        forcewin.sample("connect4", 1, level=level)


@pytest.mark.parametrize("game", ["connect4", "renju"])
def test_positions_from_games_are_distinct_legal_and_seldom_won_at_once(game):
    boards = forcewin.sample(game, 60, level=5)
    assert np.array_equal(boards[:20], forcewin.sample(game, 20, level=5))
    assert len(np.unique(boards, axis=0)) == 60
    labels = forcewin.label(boards, game, within=1)
    assert (labels.status == forcewin.Status.SOLVED).all()
    assert (labels.outcome == 1).mean() < 0.2
    stones = np.count_nonzero(forcewin.sample(game, 20, (8, 9), level=1), axis=(1, 2))
    assert set(stones) == {8, 9}


def test_advice_for_an_array_keeps_estimates_apart_from_results():
    won = forcewin.Position("h8a1i8a3j8a5k8a7", game="renju")
    boards = np.stack([QUIET.to_array(), won.to_array(), np.ones((15, 15), np.int8)])
    labels = forcewin.label(boards, "renju", advice=True, **EXACTLY)
    assert list(labels.outcome) == [forcewin.NO_ANSWER, 1, forcewin.NO_ANSWER]
    assert labels.move[0] == -1
    assert labels.advised_move[0] in QUIET.legal_actions()
    assert 0 < labels.chance[0] < 1
    assert labels.chance[1] == 1
    assert np.isnan(labels.chance[2])
    assert labels.policy.shape == (3, 226)
    assert labels.advised_move[2] == -1
    assert np.allclose(labels.policy.sum(axis=1), [1, 1, 0])


def test_the_policy_of_a_solved_board_is_its_perfect_moves():
    labels = forcewin.label(forcewin.sample("tictactoe", 200), all_moves=True, advice=True)
    perfect, is_lost = labels.move_outcome == labels.outcome[:, None], labels.outcome < 0
    assert np.array_equal((labels.policy > 0)[~is_lost], perfect[~is_lost])
    assert np.array_equal(labels.policy[is_lost].argmax(axis=1), labels.advised_move[is_lost])
    assert np.array_equal(labels.chance, (labels.outcome + 1) / 2)


def test_a_review_draws_its_chances():
    review = forcewin.review("c3d4e3c5o15", "renju", **EXACTLY)
    assert 5 in review.summary.costly_plies
    assert review.moves[4].chance > review.moves[4].chance_after
    assert review._repr_html_().count("<circle") == 6


def test_a_defence_is_the_only_move_that_does_not_lose():
    for puzzle in forcewin.puzzles("connect4", count=3, defend=True):
        moves = forcewin.solve(puzzle.position, all_moves=True).moves
        assert [move.name for move in moves if move.outcome != "loss"] == [puzzle.move.name]
        assert puzzle.task == "defend"
        assert "plies" not in puzzle.to_dict()
