//! A puzzle for the game on show.

use forcewin_analysis::puzzles::{Puzzles, Shortage};

use super::history::History;
use super::refusal::Refusal;
use super::view::View;
use super::work::Work;
use crate::json::to_line;
use crate::words::counted;

/// A position in which x's shortest win takes the plies of the option `within`. It has a single
/// solution, unless the game has no such puzzle.
pub fn puzzle(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let (game, moves) = (history.start.game(), history.options.within.unwrap_or(1).div_ceil(2));
    let mut find = |unique| {
        Puzzles::new(game, moves)
            .unique(unique)
            .slower(false)
            .seed(history.options.seed.into())
            .time(time)
            .find(solver)
    };
    let found = match find(true) {
        Err(Shortage::NoMoreExist) => find(false),
        found => found,
    };
    let wanted = format!("win in exactly {}", counted(moves, "move", "moves"));
    let puzzle = found.map_err(|shortage| {
        let refusal = match shortage {
            Shortage::Stopped(reason) => Refusal::stopped(reason, "a puzzle was found"),
            Shortage::NoMoreExist => Refusal::too_hard(format!("this game has no {wanted}")),
            _ => Refusal::too_hard(format!("no {wanted} was found in this game")),
        };
        refusal.help("ask for fewer moves, or choose another game")
    })?;
    Ok(to_line(&View::new(&History::new(puzzle.position, Vec::new()))))
}
