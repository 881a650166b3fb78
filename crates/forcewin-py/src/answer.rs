//! An answer as a dictionary, with the keys of the command's JSON.

use forcewin::{Answer, Cell, Game, Outcome, Position};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::question::Question;

type Dict<'py> = PyResult<Bound<'py, PyDict>>;

pub fn to_dict<'py>(
    py: Python<'py>,
    position: &Position,
    question: &Question,
    answer: &Answer,
) -> Dict<'py> {
    let (game, dict) = (position.game(), PyDict::new(py));
    dict.set_item("game", game.to_string())?;
    dict.set_item("board", position.to_string())?;
    dict.set_item("turn", position.turn().to_string())?;
    set_verdict(&dict, answer.outcome, answer.plies, answer.score)?;
    dict.set_item("move", answer.best_move.map(|cell| place(py, game, cell)).transpose()?)?;
    let line = answer.line.iter().map(|&cell| game.move_name(cell));
    dict.set_item("line", question.line.then(|| line.collect::<Vec<_>>()))?;
    let moves = answer.moves.iter().map(|rated| {
        let dict = place(py, game, rated.cell)?;
        set_verdict(&dict, rated.outcome, rated.plies, rated.score).map(|()| dict)
    });
    dict.set_item(
        "moves",
        question.all_moves.then(|| moves.collect::<PyResult<Vec<_>>>()).transpose()?,
    )?;
    dict.set_item("book", answer.book)?;
    dict.set_item("nodes", answer.nodes)?;
    dict.set_item("seconds", answer.elapsed.as_secs_f64())?;
    Ok(dict)
}

fn place(py: Python<'_>, game: Game, cell: Cell) -> Dict<'_> {
    let dict = PyDict::new(py);
    dict.set_item("row", cell.row)?;
    dict.set_item("column", cell.column)?;
    dict.set_item("name", game.move_name(cell))?;
    Ok(dict)
}

fn set_verdict(
    dict: &Bound<'_, PyDict>,
    outcome: Outcome,
    plies: Option<usize>,
    score: Option<i32>,
) -> PyResult<()> {
    let reason = match outcome {
        Outcome::Unknown(reason) => Some(reason.to_string()),
        _ => None,
    };
    dict.set_item("outcome", outcome.to_string())?;
    dict.set_item("reason", reason)?;
    dict.set_item("plies", plies)?;
    dict.set_item("score", score)
}
