use forcewin::{Game, notation};
use forcewin_minimax::Value;

use super::*;
use crate::testing::{positions, value};

/// No time at all, as on a machine that is very busy.
fn hurried(moves: &str, least_nodes: u64) -> (Position, Choice) {
    let position = notation::parse(moves, Some(Game::GOMOKU), None).unwrap();
    let choice = Chooser::default().choose(
        &mut Solver::new(),
        &position,
        Effort { least_nodes, ..Effort::of(Duration::ZERO) },
    );
    (position, choice.unwrap())
}

#[test]
fn a_solved_move_keeps_the_value_that_minimax_gives() {
    let effort = Effort::of(Duration::from_secs(600));
    for position in positions(20) {
        let Some(choice) = Chooser::default().choose(&mut Solver::new(), &position, effort) else {
            assert!(position.is_over());
            continue;
        };
        let values = (value(&position), value(&position.play(choice.mv).unwrap()));
        match (choice.outcome, values) {
            (Outcome::Draw, (Value::Draw, Value::Draw)) => {}
            (Outcome::Win, (Value::Win(before), Value::Loss(after)))
            | (Outcome::Loss, (Value::Loss(before), Value::Win(after))) => {
                assert_eq!(before, after + 1, "{position:?}");
            }
            _ => panic!("{position:?}"),
        }
    }
}

#[test]
fn the_floor_in_nodes_finds_a_win_that_the_time_would_not() {
    let moves = "k10k8j10h7h9i10j9j11k9i9i11l8h12g13j8i7i6j6k7h10l11m12k12m10i12j12j13k13i14h15g10h11i13i15m11f11g11f10f12g12h8";
    assert!(hurried(moves, 0).1.outcome.reason().is_some());
    let (position, choice) = hurried(moves, 100_000);
    let after = Solver::new().solve(&position.play(choice.mv).unwrap(), &Question::new());
    assert_eq!((choice.outcome, after.outcome), (Outcome::Win, Outcome::Loss));
}

#[test]
fn a_best_try_blocks_a_four_or_a_three_and_is_no_result() {
    for (moves, blocks) in [("h8g8i8h9j8i7k8", "l8"), ("h8h9i8i9j8", "g8 k8")] {
        let (position, Choice { mv: cell, outcome, .. }) = hurried(moves, 0);
        assert!(blocks.contains(&position.game().move_name(cell)), "{moves}");
        assert!(outcome.reason().is_some());
    }
}

#[test]
fn a_four_is_blocked_wherever_the_search_is_cut_short() {
    let position =
        forcewin::notation::parse("h8g8i8i9j8h10k8", Some(forcewin::Game::GOMOKU), None).unwrap();
    for nodes in (0..12).map(|power| 3_u64.pow(power)) {
        let effort = Effort { most_nodes: Some(nodes), ..Effort::of(Duration::from_secs(600)) };
        assert_eq!(
            Chooser::default().choose(&mut Solver::new(), &position, effort).unwrap().mv,
            Cell::new(7, 11)
        );
    }
}
