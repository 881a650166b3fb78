//! Proofs that the solver writes, held against the checker.

use std::ops::RangeInclusive;

use fastrand::Rng;
use forcewin::{Game, Outcome, Position, Question, Reason, Solver};
use forcewin_minimax::{Minimax, Rules};
use proptest::prelude::*;

use crate::check::outcome;
use crate::known::{SMALL_BOARDS, read_setup, read_value};
use crate::properties::{SIZES, for_all};
use crate::random::setups;
use crate::setup::Setup;

/// Each line holds a game without gravity, its value for the first player, and who found that.
const EMPTY_BOARDS: &str = include_str!("../data/empty-boards.tsv");

/// Columns, rows and K of games in which most positions need the search for holds.
const OPEN_GAMES: [[usize; 3]; 5] = [[5, 5, 4], [6, 5, 4], [7, 4, 4], [6, 6, 5], [9, 8, 5]];

/// The nodes within which a second opinion counts as cheap.
const CHEAP: u64 = 20_000;

/// The outcome that `solver` finds, once the checker has accepted a proof of that very claim.
pub fn proved(solver: &mut Solver, position: &Position) -> Outcome {
    let (game, turn) = (position.game(), position.turn());
    let case = format!("--game {game} --turn {turn} {position} with {solver:?}");
    let mut proof = Vec::new();
    let answer = solver
        .prove(position, &Question::new(), &mut proof)
        .unwrap_or_else(|error| panic!("{case}: {error}"));
    let claim = forcewin_check::check(&proof[..], 1 << 30)
        .unwrap_or_else(|error| panic!("{case}: line {}: {error}", error.line()));
    let claimed = [claim.game(), claim.board(), claim.turn()];
    assert_eq!(claimed, [game.to_string(), position.to_string(), turn.to_string()], "{case}");
    let last = position.closing_moves().into_iter().map(|cell| game.move_name(cell));
    assert_eq!(claim.after(), Vec::from_iter(last), "{case}");
    assert_eq!(read_outcome(claim.outcome()), answer.outcome, "{case}");
    answer.outcome
}

fn read_outcome(word: &str) -> Outcome {
    match word {
        "win" => Outcome::Win,
        "draw" => Outcome::Draw,
        "loss" => Outcome::Loss,
        _ => panic!("{word} is no outcome"),
    }
}

/// Solvers with one thread, with three, and with a table of so many bytes that it keeps forgetting.
fn solvers(tiny: usize) -> [Solver; 3] {
    [Solver::new(), Solver::new().threads(3), Solver::new().memory(tiny)]
}

/// Unwon positions with this many empty cells. The stone counts and the turn are arbitrary.
fn open_setups(empty: RangeInclusive<usize>, exact: bool) -> impl Strategy<Value = Setup> {
    any::<u64>().no_shrink().prop_map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let [columns, rows, k] = rng.choice(OPEN_GAMES).unwrap();
        let rules = Rules { columns, rows, k, gravity: false, exact };
        let cells = columns * rows;
        let stones = cells - rng.usize(*empty.start()..=cells.min(*empty.end()));
        let mut setup = Setup { rules, board: vec![b'.'; cells], turn: b'x' };
        // Most boards offer no win in one, which would leave nothing to search.
        let is_quiet = rng.usize(..8) != 0;
        while setup.stones() < stones {
            let at = rng.usize(..cells);
            let old = std::mem::replace(&mut setup.board[at], rng.choice(*b"xo").unwrap());
            if rules.wins_through(&setup.board, at) || (is_quiet && has_threat(&setup, at)) {
                setup.board[at] = old;
            }
        }
        Setup { turn: rng.choice(*b"xo").unwrap(), ..setup }
    })
}

/// Whether the owner of the stone at `at` could win at once.
fn has_threat(setup: &Setup, at: usize) -> bool {
    let mut board = setup.board.clone();
    (0..board.len()).filter(|&cell| setup.board[cell] == b'.').any(|cell| {
        board[cell] = setup.board[at];
        let wins = setup.rules.wins_through(&board, cell);
        board[cell] = b'.';
        wins
    })
}

/// Whether the side to move wins, by a search bounded in plies, if that is cheap.
fn wins_within_the_board(solver: &mut Solver, position: &Position) -> Option<bool> {
    let plies = position.legal_moves().count();
    match solver.solve(position, &Question::new().within(plies).nodes(CHEAP)).outcome {
        Outcome::Win => Some(true),
        Outcome::Unknown(Reason::NoSuchWin) => Some(false),
        _ => None,
    }
}

fn open_positions_are_proved(exact: bool) {
    let mut solvers = solvers(1 << 16);
    let mut second_opinions = 0;
    for_all(open_setups(17..=30, exact), |setup| {
        let position = setup.position();
        let outcomes = solvers.each_mut().map(|solver| proved(solver, &position));
        assert_eq!(outcomes, [outcomes[0]; 3], "{setup:?}");
        if let Some(wins) = wins_within_the_board(&mut Solver::new(), &position) {
            assert_eq!(wins, outcomes[0] == Outcome::Win, "{setup:?}");
            second_opinions += 1;
        }
    });
    assert!(second_opinions > 0);
}

#[test]
fn open_positions_of_plain_games_are_proved() {
    open_positions_are_proved(false);
}

#[test]
fn open_positions_of_exact_games_are_proved() {
    open_positions_are_proved(true);
}

#[test]
fn each_position_of_a_random_game_is_proved_to_have_its_minimax_value() {
    let mut solvers = solvers(0);
    for cells in SIZES {
        for_all((setups(cells), any::<u64>().no_shrink()), |(mut setup, seed)| {
            let mut minimax = Minimax::new(setup.rules);
            let mut rng = Rng::with_seed(seed);
            loop {
                let position = setup.position();
                let truth = outcome(minimax.value(&setup.board, setup.turn));
                for solver in &mut solvers {
                    assert_eq!(proved(solver, &position), truth, "{setup:?}");
                }
                let moves: Vec<_> = position.legal_moves().collect();
                let Some(cell) = rng.choice(moves) else { break };
                setup.play(cell);
            }
        });
    }
}

#[test]
fn the_small_boards_are_proved_to_have_their_values() {
    assert_eq!(SMALL_BOARDS.lines().count(), 880);
    let mut solver = Solver::new();
    for line in SMALL_BOARDS.lines() {
        let fields: Vec<_> = line.split('\t').collect();
        let position = read_setup(fields[0], fields[1]).position();
        assert_eq!(proved(&mut solver, &position), outcome(read_value(fields[2])), "{line}");
    }
}

#[test]
fn empty_boards_are_proved_to_have_their_published_values_both_ways_round() {
    assert_ne!(EMPTY_BOARDS.lines().count(), 0);
    for line in EMPTY_BOARDS.lines() {
        let fields: Vec<_> = line.split('\t').collect();
        let game: Game = fields[0].parse().unwrap();
        let turned = Game::new(game.rows(), game.columns(), game.k()).unwrap();
        for game in [game].into_iter().chain((turned != game).then_some(turned)) {
            let outcome = proved(&mut Solver::new(), &Position::new(game));
            assert_eq!(outcome, read_outcome(fields[1]), "{game}");
        }
    }
}
