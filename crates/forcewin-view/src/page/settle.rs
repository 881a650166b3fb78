//! One step in proving a branch of a study: the outcome at a node, and the moves that it lacks.

use std::time::Duration;

use forcewin::{Move, Outcome, Position, Question, Solver};
use forcewin_analysis::advice::{self, advise};
use forcewin_analysis::explain::{self, Story, explain};
use serde::Serialize;

use super::refusal::Refusal;
use super::results::{Results, key};
use super::work::Work;
use crate::json::{NamedMove, moves, to_line};

/// How many moves are added at a time where none is proved to hold, and where all are proved to lose.
const MOST_TRIES: usize = 3;
const MOST_DEFENCES: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Settled {
    /// What to add below the node: each a move, and perhaps those that follow it.
    lines: Vec<Vec<NamedMove>>,
    results: Results,
}

/// The option `listed` has the keys of the node's children, and `refuted` says that there are some, and that
/// all of them are proved to lose. The search takes at most `nodes`.
pub fn settle(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let (position, options) = (&history.position, &history.options);
    let is_new = |mv: Move| position.play(mv).is_ok_and(|it| !options.listed.contains(&key(&it)));
    let answer =
        solver.solve(position, &Question::new().line(true).nodes(options.nodes).time(time));
    let mut results = Results::default().with(position, answer.proved);
    let lines = match answer.proved {
        Outcome::Win | Outcome::Draw => {
            // A drawn leaf would otherwise grow until the board is full.
            let is_wanted =
                options.refuted || (options.listed.is_empty() && answer.proved == Outcome::Win);
            let line = match answer.line.is_empty() || answer.proved == Outcome::Draw {
                true => Vec::from_iter(answer.best_move),
                false => answer.line,
            };
            let mut reached = position.clone();
            for &mv in &line {
                reached = reached.play(mv).expect("the line is legal");
                let is_own = reached.turn() == position.turn();
                results = results
                    .with(&reached, if is_own { answer.proved } else { answer.proved.opposite() });
            }
            Vec::from_iter(line.first().is_some_and(|&mv| is_wanted && is_new(mv)).then_some(line))
        }
        Outcome::Loss if !options.listed.is_empty() => {
            let exchanges = defences(solver, position, time).into_iter();
            let exchanges =
                Vec::from_iter(exchanges.filter(|it| is_new(it[0])).take(MOST_DEFENCES));
            for &[defence, answer] in &exchanges {
                let next = position.play(defence).expect("the defence is legal");
                results =
                    results.with(&next, Outcome::Win).after(&next, Some(answer), Outcome::Win);
            }
            exchanges.into_iter().map(Vec::from).collect()
        }
        _ if options.refuted => {
            let request = advice::Request::new().all_moves(true).nodes(options.nodes).time(time);
            let advice = advise(solver, position, &request.top(position.game().area() + 1));
            results = Results::of(&advice);
            let open =
                advice.moves.iter().filter(|it| it.outcome != Outcome::Loss && is_new(it.mv));
            open.take(MOST_TRIES).map(|it| vec![it.mv]).collect()
        }
        _ => Vec::new(),
    };
    let lines = lines.iter().map(|line| moves(position.game(), line)).collect();
    Ok(to_line(&Settled { lines, results }))
}

/// In a lost position, one move for each answer that the winner needs, with that answer.
fn defences(solver: &mut Solver, position: &Position, time: Option<Duration>) -> Vec<[Move; 2]> {
    let request = explain::Request::new().depth(1).without_lines().time(time);
    match explain(solver, position, &request).map(|it| it.story) {
        Ok(Story::Win { tree, .. }) => {
            tree.defences.iter().filter_map(|it| it.group.exchanges().next()).collect()
        }
        _ => Vec::new(),
    }
}
