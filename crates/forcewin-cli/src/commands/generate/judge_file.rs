//! Input for the contest problem, and its answers.

use forcewin::{Monitor, Position, Solver};
use serde::Serialize;

use super::sinks::Sinks;
use super::{Args, End, Yield};
use crate::cases::{self, Aim, Aimer, Case, FEWEST_PAIRS, Lines};
use crate::exit::Failure;
use crate::json::{Move, to_line};
use crate::progress::Progress;

/// After this many cases for each aim, the rest of a long file is random.
const ROUNDS: usize = 10;

/// The random boards in each round, for mistakes that have no model.
const UNAIMED: usize = 6;

#[derive(Serialize)]
struct JsonCase {
    game: String,
    board: String,
    turn: String,
    #[serde(rename = "move")]
    first_win: Option<Move>,
    answer: String,
}

pub fn write(
    args: &Args,
    wanted: usize,
    mut solver: Solver,
    monitor: &Monitor,
    sinks: &mut Sinks,
) -> Result<Yield, Failure> {
    let (boards, end) = choose(args, wanted, monitor);
    let solve = |position| solver.first_win(&position).map(|answer| Case { position, answer });
    let cases: Vec<Case> = match boards.into_iter().map(solve).collect() {
        Ok(cases) => cases,
        Err(reason) => return Ok(Yield { count: 0, end: End::Stopped(reason) }),
    };
    if args.json {
        sinks.boards.write(&cases.iter().map(json).collect::<String>())?;
    } else if !cases.is_empty() {
        sinks.boards.write(&cases::input(&cases))?;
    }
    if let Some(sink) = &mut sinks.answers {
        let answers = cases.iter().map(|case| cases::spelled(case.answer) + "\n");
        sink.write(&answers.collect::<String>())?;
    }
    Ok(Yield { count: cases.len(), end })
}

/// At most `wanted` boards, and the reason if they are fewer.
fn choose(args: &Args, wanted: usize, monitor: &Monitor) -> (Vec<Position>, End) {
    let lines = Lines::new(args.game);
    let mut aimer = Aimer::new(&lines, args.seed, FEWEST_PAIRS);
    let mut progress = Progress::new(monitor);
    let (mut groups, mut count) = (Vec::new(), 0);
    let mut aims = [Aim::all(args.game), vec![Aim::Any; UNAIMED]].concat();
    for round in 0.. {
        // An aim that has been missed once is not tried again.
        aims.retain(|&aim| {
            let is_due = (round < ROUNDS || aim == Aim::Any) && count + aim.size() <= wanted;
            let Some(boards) = is_due.then(|| aimer.find(aim)).flatten() else { return false };
            count += boards.len();
            groups.push(boards);
            progress.update(count);
            true
        });
        if aims.is_empty() || monitor.is_interrupted() {
            break;
        }
    }
    let mut end = End::NoMoreFound;
    if let Some(all) = cases::every_board(args.game, &mut aimer.random) {
        let rest = all.into_iter().filter(|board| aimer.admit(board));
        groups.extend(rest.take(wanted - count).map(|board| vec![board]));
        end = End::NoMoreExist;
    }
    aimer.random.shuffle(&mut groups);
    (groups.concat(), end)
}

fn json(case: &Case) -> String {
    let game = case.position.game();
    to_line(&JsonCase {
        game: game.to_string(),
        board: case.position.to_string(),
        turn: case.position.turn().to_string(),
        first_win: case.answer.map(|cell| Move::new(game, cell)),
        answer: cases::spelled(case.answer),
    })
}
