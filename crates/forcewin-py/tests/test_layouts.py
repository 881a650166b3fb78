"""Games in other libraries' own environments, labelled from their arrays and from our notation."""

import random

import forcewin
import numpy as np
import pettingzoo
import pyspiel
import pytest
from boards import expected


def notation(actions, game):
    columns, rows, *_ = game.split(",")
    if "gravity" in game:
        return "".join(str(action + 1) for action in actions) or "empty"
    cells = (divmod(action, int(columns)) for action in actions)
    return "".join(f"{chr(97 + column)}{int(rows) - row}" for row, column in cells) or "empty"


def check(played, game, layout, *, last):
    """Compares the last few positions of each game: its actions, its array and its legal moves."""
    actions, arrays, legal = zip(*(step for steps in played for step in steps[-last:]), strict=True)
    solver = forcewin.Solver(threads=1)
    answers = [solver.solve(notation(each, game), game, True, True).to_dict() for each in actions]
    labels = solver.label(arrays, game, shortest=True, all_moves=True, layout=layout)
    np.testing.assert_equal(labels.to_dict(), expected(answers))
    assert [list(np.flatnonzero(mask)) for mask in labels.legal] == list(legal)
    assert {-1, 1} <= set(labels.outcome)
    assert solver.solve(arrays[0], game, layout=layout).board == answers[0]["board"]


def is_quick(steps, game):
    """Short games of Connect Four end in positions that take long to solve."""
    return not game.startswith("7,6") or len(steps) > 22


@pytest.mark.parametrize(
    ("name", "game"), [("tictactoe-v3", "3,3,3"), ("connect_four-v3", "7,6,4,gravity")]
)
def test_pettingzoo(name, game):
    rng, env, played = random.Random(1), pettingzoo.make("aec", f"classic/{name}"), []
    for _ in range(40):
        env.reset()
        actions, steps = [], []
        while not env.terminations[env.agent_selection]:
            seen = env.observe(env.agent_selection)
            legal = list(np.flatnonzero(seen["action_mask"]))
            steps.append((actions[:], seen["observation"], legal))
            actions.append(int(rng.choice(legal)))
            env.step(actions[-1])
        # At the end the loser and the winner both get to look.
        if any(env.rewards.values()):
            steps += [(actions, env.observe(agent)["observation"], []) for agent in env.agents]
        played.append(steps)
    check([steps for steps in played if is_quick(steps, game)], game, "pettingzoo", last=10)


@pytest.mark.parametrize(
    ("name", "game", "layout"),
    [
        ("tic_tac_toe", "3,3,3", "openspiel"),
        ("mnk(m=4,n=3,k=3)", "4,3,3", "openspiel"),
        ("connect_four", "7,6,4,gravity", "openspiel"),
        ("connect_four(rows=4,columns=5,x_in_row=3)", "5,4,3,gravity", "openspiel"),
        ("connect_four(egocentric_obs_tensor=true)", "7,6,4,gravity", "openspiel-egocentric"),
        ("gomoku(size=4,connect=3)", "4,4,3", "openspiel-gomoku"),
    ],
)
@pytest.mark.parametrize("is_flat", [True, False])
def test_openspiel(name, game, layout, is_flat):
    rng, rules, played = random.Random(2), pyspiel.load_game(name), []
    shape = -1 if is_flat else rules.observation_tensor_shape()
    for _ in range(30):
        state, steps = rules.new_initial_state(), []
        while True:
            tensor = state.observation_tensor(len(state.history()) % 2)
            steps.append((state.history(), np.reshape(tensor, shape), state.legal_actions()))
            if state.is_terminal():
                break
            state.apply_action(rng.choice(state.legal_actions()))
        played.append(steps)
    check([steps for steps in played if is_quick(steps, game)], game, layout, last=8)


def test_openspiels_other_orders_of_planes_are_pointed_out(monkeypatch):
    opened = pyspiel.load_game("gomoku").new_initial_state().child(112).observation_tensor(0)
    with pytest.raises(ValueError, match="openspiel-gomoku"):
        forcewin.label([opened], "gomoku", layout="openspiel")

    empty = pyspiel.load_game("connect_four").new_initial_state().observation_tensor(0)
    without_the_parameter = pyspiel.load_game("tic_tac_toe")
    monkeypatch.setattr(pyspiel, "load_game", lambda _: without_the_parameter)
    with pytest.warns(UserWarning, match="openspiel-egocentric"):
        forcewin.label([empty], layout="openspiel")


def test_the_observation_of_the_side_that_has_just_moved_is_illegal():
    env = pettingzoo.make("aec", "classic/tictactoe-v3")
    env.reset()
    env.step(4)
    seen = [env.observe(agent)["observation"] for agent in env.agents]
    assert list(forcewin.label(seen, layout="pettingzoo").status) == [
        forcewin.Status.ILLEGAL_BOARD,
        forcewin.Status.SOLVED,
    ]
    with pytest.raises(ValueError, match="not the observation of the side to move"):
        forcewin.solve(seen[0], layout="pettingzoo")


def test_kaggle_and_pgx():
    """Both have the top row first. Here the columns 4, 4 and 5 have been played."""
    flat = [0] * 31 + [2, 0, 0, 0] + [0, 0, 0, 1, 1, 0, 0]
    planes = np.stack([np.reshape(flat, (6, 7)) == side for side in (2, 1)], axis=-1)
    answers = [forcewin.solve("445", None, True, True).to_dict()]
    for layout, board in [("kaggle", flat), ("pgx", planes)]:
        labels = forcewin.label([board], shortest=True, all_moves=True, layout=layout)
        np.testing.assert_equal(labels.to_dict(), expected(answers))
