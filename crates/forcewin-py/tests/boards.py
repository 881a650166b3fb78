"""Boards and labels in the forms that the tests compare."""

import forcewin
import numpy as np

SAMPLE = "o.../.ox./.xxx/xooo"
# A game whose empty board no test will live to see solved.
ENDLESS = "12,12,5,gravity"
OUTCOMES = {"win": 1, "draw": 0, "loss": -1}


def array(*boards):
    return np.array(
        [[[".xo".index(c) for c in row] for row in board.split("/")] for board in boards]
    )


def expected(answers):
    """The arrays that `label` should give for these JSON answers, with all moves and distances."""
    rows = answers[0]["board"].split("/")
    gravity = "gravity" in answers[0]["game"]
    shape = (len(answers), len(rows[0]) * (1 if gravity else len(rows)))

    def action(move):
        return move["column"] + (0 if gravity else move["row"] * len(rows[0]))

    arrays = {
        "status": np.zeros(len(answers)),
        "move": [action(answer["move"]) if answer["move"] else -1 for answer in answers],
        "legal": np.zeros(shape, bool),
    }
    fields = {"outcome": forcewin.NO_ANSWER, "plies": -1} | ({"score": -32768} if gravity else {})
    for field, missing in fields.items():

        def number(result, field=field, missing=missing):
            return OUTCOMES.get(result.get(field), result.get(field, missing))

        arrays[field] = [number(answer) for answer in answers]
        arrays[f"move_{field}"] = np.full(shape, missing)
        for index, answer in enumerate(answers):
            for move in answer["moves"]:
                arrays["legal"][index, action(move)] = True
                arrays[f"move_{field}"][index, action(move)] = number(move)
    return arrays
