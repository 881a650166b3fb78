//! An explanation that goes one defence deep. The page asks again for each further step.

use std::time::Duration;

use forcewin::{Cell, Position, Solver};
use forcewin_analysis::explain::{Request, explain};
use serde::Serialize;

use super::history::History;
use super::refusal::Refusal;
use super::view::Board;
use crate::explanation::{CUT, panel};
use crate::json::{Move, Place, places, to_line};
use crate::picture::{self, GLUE};

#[derive(Serialize)]
struct Why {
    outcome: String,
    panel: Panel,
    stopped: Option<String>,
}

/// A [`picture::Panel`] in JSON.
#[derive(Serialize)]
struct Panel {
    title: String,
    notes: Vec<String>,
    remark: bool,
    position: Board,
    moves: Vec<Move>,
    threats: Vec<Place>,
    plan: Option<Place>,
    pairs: Vec<[Place; 2]>,
    claimed: Vec<Place>,
    answers: Vec<[Move; 2]>,
    children: Vec<Panel>,
}

/// Why the position wins, draws or loses.
pub fn why(
    solver: &mut Solver,
    history: &History,
    time: Option<Duration>,
) -> Result<String, Refusal> {
    explained(solver, &history.position, None, time)
}

/// Why the last move wins or fails.
pub fn why_last(
    solver: &mut Solver,
    history: &History,
    time: Option<Duration>,
) -> Result<String, Refusal> {
    let (before, cell) =
        history.last_move().ok_or_else(|| Refusal::bad_input("no move has been played"))?;
    explained(solver, &before, Some(cell), time)
}

fn explained(
    solver: &mut Solver,
    position: &Position,
    tried: Option<Cell>,
    time: Option<Duration>,
) -> Result<String, Refusal> {
    let request = Request::new().tried(tried).depth(1).without_lines().time(time);
    let explanation = explain(solver, position, &request)
        .map_err(|error| Refusal::bad_input(error.to_string()))?;
    Ok(to_line(&Why {
        outcome: explanation.outcome.to_string(),
        panel: Panel::new(&panel(&explanation)),
        stopped: explanation.stopped.map(|reason| reason.to_string()),
    }))
}

impl Panel {
    fn new(panel: &picture::Panel) -> Self {
        let figure = &panel.figure;
        let named = |cell| Move::new(figure.position.game(), cell);
        // On the page the tree has no cuts: one can always walk on.
        let reworded = |text: &String| text.trim_start_matches(CUT).replace(GLUE, " ");
        Self {
            title: reworded(&panel.title),
            notes: panel.notes.iter().map(reworded).collect(),
            remark: panel.is_remark,
            position: Board::new(&figure.position),
            moves: figure.moves.iter().copied().map(named).collect(),
            threats: places(&figure.threats),
            plan: figure.plan.map(Place::from),
            pairs: figure.pairs.iter().map(|pair| pair.map(Place::from)).collect(),
            claimed: places(&figure.claimed),
            answers: panel.answers.iter().map(|exchange| exchange.map(named)).collect(),
            children: panel.children.iter().map(Self::new).collect(),
        }
    }
}
