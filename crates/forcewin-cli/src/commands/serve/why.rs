//! An explanation that goes one defence deep. The page asks again for each further step.

use forcewin::{Cell, Position};
use serde::Serialize;

use super::lanes::Search;
use super::view::{Board, Place, places};
use crate::explanation::{Explanation, Oracle};
use crate::json::Move;
use crate::picture::{self, GLUE};

#[derive(Serialize)]
pub struct Why {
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

/// Explains a position, or the move `tried` in it.
pub fn why(position: &Position, tried: Option<Cell>, search: Search<'_>) -> Why {
    let mut oracle = Oracle::new(search.solver, search.resources.time, None);
    let explanation = Explanation::without_lines(&mut oracle, position, tried, Some(1));
    Why {
        outcome: explanation.outcome.to_string(),
        panel: Panel::new(&explanation.panel()),
        stopped: explanation.stopped.map(|reason| reason.to_string()),
    }
}

impl Panel {
    fn new(panel: &picture::Panel) -> Self {
        let figure = &panel.figure;
        let named = |cell| Move::new(figure.position.game(), cell);
        // On the page the tree has no cuts: one can always walk on.
        let reworded = |text: &String| text.trim_start_matches("Cut here: ").replace(GLUE, " ");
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
