//! The players of the benchmarks.

use std::convert::Infallible;

use fastrand::Rng;
use forcewin::internal::SolverPool;
use forcewin::{Cell, Game, Outcome, Position, Question, Solver};
use forcewin_analysis::advice::{AdvisedMove, Request, advise};
use forcewin_analysis::play::{Effort, choose};
use forcewin_analysis::tree::KeptTree;

/// The move at full strength, with a new tree, in a game that is not over.
pub fn best_try(solver: &mut Solver, position: &Position, effort: Effort) -> AdvisedMove {
    choose(solver, &mut KeptTree::default(), position, effort, &mut |_| ()).expect("it goes on")
}

/// A block if one is needed, or else any cell within two of a stone, or of the centre on an empty board.
pub fn near_move(position: &Position, random: &mut Rng) -> Cell {
    let game = position.game();
    let mut stones = Vec::from_iter(game.cells().filter(|&cell| position.stone(cell).is_some()));
    if stones.is_empty() {
        stones.push(Cell::new(game.rows() / 2, game.columns() / 2));
    }
    let is_near = |cell: &Cell| {
        stones.iter().any(|it| it.row.abs_diff(cell.row).max(it.column.abs_diff(cell.column)) <= 2)
    };
    let near =
        Vec::from_iter(position.legal_moves().filter_map(forcewin::Move::cell).filter(is_near));
    let block = near.iter().find(|&&cell| position.would_win(position.turn().opponent(), cell));
    *block.or(random.choice(&near)).expect("a cell near a stone is free")
}

/// What `work` gives for each of so many games, on so many threads. Each game has a number, and a new
/// solver and random numbers of its own.
pub fn each_game<T: Send>(
    games: u64,
    seed: u64,
    threads: usize,
    work: impl Fn(&mut Solver, usize, &mut Rng) -> T + Sync,
) -> Vec<T> {
    let (mut numbers, mut results) = (0..games, Vec::new());
    let pool = &mut SolverPool::new(&Solver::new().threads(threads), threads);
    let play = |solver: &mut Solver, number: u64| {
        work(&mut solver.part(1), number as usize, &mut Rng::with_seed(seed << 32 | number))
    };
    let Ok(()) = pool.in_order(
        usize::MAX,
        || numbers.next(),
        play,
        |result| {
            results.push(result);
            Ok::<_, Infallible>(())
        },
    );
    results
}

/// Three to six stones after which the chance is within a `margin` of even, by an estimate of so many
/// `nodes`. With gravity it is a draw.
pub fn opening(
    solver: &mut Solver,
    game: Game,
    (margin, nodes): (f64, u64),
    random: &mut Rng,
) -> Position {
    loop {
        let stones = random.usize(3..=6);
        let place = |it: Position, _| it.play(near_move(&it, random)).expect("the move is legal");
        let position = (0..stones).fold(Position::new(game), place);
        let is_even = match game.has_gravity() {
            true => solver.solve(&position, &Question::new()).outcome == Outcome::Draw,
            false => [nodes / 20, nodes].into_iter().all(|nodes| {
                let advice =
                    advise(solver, &position, &Request::new().top(1).time(None).nodes(nodes));
                advice.chance.is_some_and(|chance| (chance - 0.5).abs() < margin)
            }),
        };
        if is_even {
            return position;
        }
    }
}
