//! An explanation that goes one defence deep. The page asks again for each further step.

use std::time::Duration;

use forcewin::{Move, Outcome, Position, Question, Solver};
use forcewin_analysis::explain::{Request, Story, explain};
use serde::Serialize;

use super::refusal::Refusal;
use super::results::Results;
use super::view::Board;
use super::work::Work;
use crate::explanation::{CUT, panel};
use crate::json::{NamedMove, Place, moves, places, to_line};
use crate::picture::{self, GLUE};

/// The nodes to spend on looking for a slower win.
const SLOWER_NODES: u64 = 20_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Why {
    #[cfg_attr(test, ts(type = "Outcome"))]
    outcome: String,
    panel: Panel,
    /// If the move in `panel` ends the game at once, another winning move that does not.
    slower: Option<Panel>,
    stopped: Option<String>,
    results: Results,
}

/// A [`picture::Panel`] in JSON.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Panel {
    title: String,
    notes: Vec<String>,
    remark: bool,
    position: Board,
    moves: Vec<NamedMove>,
    threats: Vec<Place>,
    plan: Option<Place>,
    pairs: Vec<[Place; 2]>,
    claimed: Vec<Place>,
    answers: Vec<[NamedMove; 2]>,
    children: Vec<Panel>,
}

/// Why the position wins, draws or loses.
pub fn why(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let position = &history.position;
    let mut why = Why::new(solver, position, None, time)?;
    if let Some(mv) = slower_win(solver, position) {
        why.slower = Some(Why::new(solver, position, Some(mv), time)?.panel);
    }
    Ok(to_line(&why))
}

/// Why the last move wins or fails.
pub fn why_last(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let (before, mv) =
        history.last_move().ok_or_else(|| Refusal::bad_input("no move has been played"))?;
    Ok(to_line(&Why::new(solver, &before, Some(mv), time)?))
}

/// If some move wins at once, the first move that wins more slowly, and so has defences to show.
fn slower_win(solver: &mut Solver, position: &Position) -> Option<Move> {
    let is_last = |mv| position.would_win(position.turn(), mv);
    position.legal_moves().find(|&mv| is_last(mv))?;
    let moves = solver.solve(position, &Question::new().all_moves(true).nodes(SLOWER_NODES)).moves;
    let wins = moves.iter().filter(|rated| rated.outcome == Outcome::Win);
    wins.map(|rated| rated.cell).find(|&mv| !is_last(mv))
}

impl Why {
    fn new(
        solver: &mut Solver,
        position: &Position,
        tried: Option<Move>,
        time: Option<Duration>,
    ) -> Result<Self, Refusal> {
        let request = Request::new().tried(tried).depth(1).without_lines().time(time);
        let explanation = explain(solver, position, &request)
            .map_err(|error| Refusal::bad_input(error.to_string()))?;
        let results = match tried {
            Some(_) => Results::default().after(position, tried, explanation.outcome),
            None => Results::default().with(position, explanation.outcome),
        };
        Ok(Self {
            results: match &explanation.story {
                Story::Win { tree, .. } => results.with(&tree.position, Outcome::Loss),
                _ => results,
            },
            outcome: explanation.outcome.to_string(),
            panel: Panel::new(&panel(&explanation)),
            slower: None,
            stopped: explanation.stopped.map(|reason| reason.to_string()),
        })
    }
}

impl Panel {
    fn new(panel: &picture::Panel) -> Self {
        let figure = &panel.figure;
        let named = |mv: Move| NamedMove::new(figure.position.game(), mv);
        // The page can explain any branch on request, so it never says that one was cut short.
        let reworded = |text: &String| text.trim_start_matches(CUT).replace(GLUE, " ");
        Self {
            title: reworded(&panel.title),
            notes: panel.notes.iter().map(reworded).collect(),
            remark: panel.is_remark,
            position: Board::new(&figure.position),
            moves: moves(figure.position.game(), &figure.moves),
            threats: places(&figure.threats),
            plan: figure.plan.map(Place::from),
            pairs: figure.pairs.iter().map(|pair| pair.map(Place::from)).collect(),
            claimed: places(&figure.claimed),
            answers: panel.answers.iter().map(|exchange| exchange.map(named)).collect(),
            children: panel.children.iter().map(Self::new).collect(),
        }
    }
}
