//! Input for the contest problem, and its answers.

use forcewin::{Game, Reason, Solver};
use forcewin_analysis::deal::every_board;
use forcewin_analysis::puzzles::Shortage;
use forcewin_view::json::{Board, NamedMove, to_line};
use serde::Serialize;

use crate::aim::{Aim, Aimer};
use crate::case::{self, Case, FEWEST_PAIRS};
use crate::lines::Lines;

/// After this many cases for each aim, the rest of a long file is random.
const ROUNDS: usize = 10;

/// The random boards in each round, for mistakes that have no model.
const UNAIMED: usize = 6;

#[derive(Serialize)]
struct JsonCase {
    #[serde(flatten)]
    position: Board,
    #[serde(rename = "move")]
    first_win: Option<NamedMove>,
    answer: String,
}

/// At most `wanted` cases, and the reason if they are fewer. `made` hears of the count so far.
pub fn cases(
    solver: &mut Solver,
    game: Game,
    wanted: usize,
    seed: u64,
    made: &mut dyn FnMut(usize),
) -> Result<(Vec<Case>, Shortage), Reason> {
    let lines = Lines::new(game);
    let mut aimer = Aimer::new(&lines, seed, FEWEST_PAIRS);
    let (mut groups, mut count) = (Vec::new(), 0);
    let mut aims = [Aim::all(game), vec![Aim::Any; UNAIMED]].concat();
    for round in 0.. {
        // An aim that has been missed once is not tried again.
        aims.retain(|&aim| {
            let is_due = (round < ROUNDS || aim == Aim::Any) && count + aim.size() <= wanted;
            let Some(boards) = is_due.then(|| aimer.find(aim)).flatten() else { return false };
            count += boards.len();
            groups.push(boards);
            made(count);
            true
        });
        if aims.is_empty() || solver.watched_by().is_interrupted() {
            break;
        }
    }
    let mut end = Shortage::NoMoreFound;
    if let Some(all) = every_board(game, &mut aimer.random) {
        let rest = all.into_iter().filter(|board| aimer.admit(board));
        groups.extend(rest.take(wanted - count).map(|board| vec![board]));
        end = Shortage::NoMoreExist;
    }
    aimer.random.shuffle(&mut groups);
    let solve = |position| solver.first_win(&position).map(|answer| Case { position, answer });
    Ok((groups.into_iter().flatten().map(solve).collect::<Result<_, _>>()?, end))
}

pub fn json(case: &Case) -> String {
    let game = case.position.game();
    to_line(&JsonCase {
        position: (&case.position).into(),
        first_win: case.answer.map(|cell| NamedMove::new(game, cell)),
        answer: case::spelled(case.answer),
    })
}
