//! The solver against minimax on random positions of random games.
//!
//! The seed is fixed. `PROPTEST_RNG_SEED` picks another, and `PROPTEST_CASES` a longer run.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use forcewin::{Answer, Question, Solver};
use forcewin_minimax::{Minimax, Value};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::check::{Asked, Truth, check_line};
use crate::random::setups;
use crate::setup::Setup;

/// The solver has code for boards of one, two, four and seven 64-bit words.
pub const SIZES: [RangeInclusive<usize>; 5] = [1..=16, 17..=64, 65..=128, 129..=256, 257..=400];

/// Runs `test`, which panics to fail, on values of the strategy.
pub fn for_all<S: Strategy>(strategy: S, test: impl FnMut(S::Value)) {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = 96;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1568);
    }
    let test = RefCell::new(test);
    let result = TestRunner::new(config).run(&strategy, |value| {
        test.borrow_mut()(value);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

fn any_setup() -> impl Strategy<Value = Setup> {
    proptest::sample::select(SIZES.to_vec()).prop_flat_map(setups)
}

fn any_question() -> impl Strategy<Value = Asked> {
    (any::<[bool; 3]>(), weighted(0.3, 0..10_usize), weighted(0.25, 0..60_u64)).prop_map(
        |([all_moves, shortest, line], within, nodes)| Asked {
            all_moves,
            shortest,
            line,
            within,
            nodes,
        },
    )
}

/// The solvers live through all the games, and each question meets what the earlier ones, the
/// stopped ones too, have left in the table.
fn agrees_with_minimax(cells: RangeInclusive<usize>) {
    let mut solvers = [
        Solver::new(),
        Solver::new().memory(0),
        Solver::new().memory(4096),
        Solver::new().threads(2),
    ];
    for_all((setups(cells), vec(any_question(), 6)), |(setup, questions)| {
        let mut minimax = Minimax::new(setup.rules);
        let everything = Asked { all_moves: true, shortest: true, line: true, ..Asked::default() };
        for solver in &mut solvers {
            let mut now = setup.clone();
            // Then again after each move of some game, to its end.
            loop {
                let truth = Truth::of(&now, &mut minimax);
                let position = now.position();
                for &asked in questions.iter().chain([&everything]) {
                    let answer = solver.solve(&position, &asked.question());
                    truth.check(asked, &answer);
                    check_line(&now, &mut minimax, asked, &answer);
                }
                assert_eq!(solver.first_win(&position), Ok(truth.first_win()), "{now:?}");
                if truth.moves.is_empty() {
                    break;
                }
                let (cell, _) = truth.moves[now.stones() % truth.moves.len()];
                now.play(cell);
            }
        }
    });
}

#[test]
fn agrees_with_minimax_on_tiny_boards() {
    agrees_with_minimax(SIZES[0].clone());
}

#[test]
fn agrees_with_minimax_up_to_64_cells() {
    agrees_with_minimax(SIZES[1].clone());
}

#[test]
fn agrees_with_minimax_up_to_128_cells() {
    agrees_with_minimax(SIZES[2].clone());
}

#[test]
fn agrees_with_minimax_up_to_256_cells() {
    agrees_with_minimax(SIZES[3].clone());
}

#[test]
fn agrees_with_minimax_up_to_400_cells() {
    agrees_with_minimax(SIZES[4].clone());
}

#[test]
fn mirrored_turned_and_recoloured_positions_agree() {
    let question = Question::new().shortest(true).all_moves(true);
    let mut solver = Solver::new();
    for_all(any_setup(), |setup| {
        let mut verdicts = setup.images().into_iter().map(|(image, origins)| {
            let answer = solver.solve(&image.position(), &question);
            let mut moves = vec![None; origins.len()];
            for given in answer.moves {
                let origin = origins[image.position().game().index(given.cell)];
                moves[origin] = Some((given.outcome, given.plies, given.score));
            }
            (image, (answer.outcome, answer.plies, answer.score, moves))
        });
        let (_, original) = verdicts.next().unwrap();
        for (image, verdict) in verdicts {
            assert_eq!(verdict, original, "{image:?}");
        }
    });
}

#[test]
fn a_solver_that_forgets_repeats_a_new_one_to_the_node() {
    let untimed = |mut answer: Answer| {
        answer.elapsed = Duration::ZERO;
        answer
    };
    let mut solvers = [0, 4096, 1 << 24].map(|bytes| (bytes, Solver::new().memory(bytes)));
    for_all((any_setup(), any_question()), |(setup, asked)| {
        let (position, question) = (setup.position(), asked.question());
        for (bytes, used) in &mut solvers {
            let expected = untimed(Solver::new().memory(*bytes).solve(&position, &question));
            // First after another game, then after this very position.
            for _ in 0..2 {
                used.forget();
                assert_eq!(untimed(used.solve(&position, &question)), expected, "{bytes} bytes");
            }
        }
    });
}

/// The tests above would prove little if their positions were all dead draws or wins in one.
#[test]
fn the_random_positions_hold_real_fights_under_every_rule() {
    for cells in SIZES {
        let (mut fights, mut total) = (Vec::new(), 0);
        for_all(setups(cells.clone()), |setup| {
            total += 1;
            let value = Minimax::new(setup.rules).value(&setup.board, setup.turn);
            if matches!(value, Value::Win(3..) | Value::Loss(4..)) {
                fights.push((setup.rules.gravity, setup.rules.exact));
            }
        });
        assert!(fights.len() * 8 >= total, "{} fights in {total} of {cells:?}", fights.len());
        assert_eq!(HashSet::<_>::from_iter(fights).len(), 4, "rules with a fight in {cells:?}");
    }
}
