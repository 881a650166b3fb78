use forcewin::{Cell, Game, notation};
use forcewin_minimax::Value;

use super::*;
use crate::testing::{positions, value};

fn chosen(position: &Position, effort: Effort) -> Option<AdvisedMove> {
    choose(&mut Solver::new(), &mut KeptTree::default(), position, effort, &mut |_| ())
}

/// No time at all, as on a machine that is very busy.
fn hurried(moves: &str, least_nodes: u64) -> (Position, AdvisedMove) {
    let position = notation::parse(moves, Some(Game::GOMOKU), None).unwrap();
    let choice = chosen(&position, Effort { least_nodes, ..Effort::of(Duration::ZERO) });
    (position, choice.unwrap())
}

#[test]
fn a_solved_move_keeps_the_value_that_minimax_gives() {
    let effort = Effort::of(Duration::from_secs(600));
    for position in positions(20) {
        let Some(choice) = chosen(&position, effort) else {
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
        let (position, AdvisedMove { mv: cell, outcome, .. }) = hurried(moves, 0);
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
        assert_eq!(chosen(&position, effort).unwrap().mv, Cell::new(7, 11));
    }
}

fn game_between(game: Game, levels: [usize; 2], seed: u64) -> (Vec<Move>, Position) {
    let (mut position, mut moves) = (Position::new(game), Vec::new());
    let (solver, tree) = (&mut Solver::new().book(None), &mut KeptTree::default());
    for level in levels.into_iter().cycle() {
        let opponent = Opponent { level: Level::new(level).unwrap(), seed };
        // The highest level takes all its nodes. A lower one needs enough to see as far as it should.
        let nodes = if opponent.level == Level::HIGHEST { 2000 } else { 200_000 };
        let effort = (Effort::of_nodes(nodes), &[][..]);
        let Some(chosen) = opponent.play((solver, tree), &position, effort, &mut |_| ()) else {
            break;
        };
        position = position.play(chosen.mv).unwrap();
        moves.push(chosen.mv);
    }
    (moves, position)
}

#[test]
fn every_level_plays_every_game_to_its_end() {
    for game in ["3,3,3", "connect4", "9,9,5,renju", "6,2,3,exact"] {
        for level in 1..=10 {
            assert!(game_between(game.parse().unwrap(), [level, 11 - level], 1).1.is_over());
        }
    }
}

#[test]
fn a_seed_repeats_its_game_and_another_does_not() {
    for game in [Game::CONNECT4, Game::GOMOKU] {
        let [one, again, other] = [1, 1, 2].map(|seed| game_between(game, [3, 6], seed).0);
        assert_eq!(one, again);
        assert_ne!(one, other);
    }
}

#[test]
fn a_much_higher_level_wins_even_as_the_second_player() {
    for game in [Game::CONNECT4, Game::GOMOKU] {
        let winners = (0..10).map(|seed| game_between(game, [1, 7], seed).1.winner());
        let wins = winners.filter(|&winner| winner == Some(forcewin::Player::O)).count();
        assert!(wins >= 9, "{wins} wins in {game}");
    }
}

#[test]
fn the_lowest_level_overlooks_threats_but_stays_near_the_stones() {
    let position = notation::parse("h8g8i8i9j8h10k8", Some(Game::GOMOKU), None).unwrap();
    let cells = Vec::from_iter((0..40).map(|seed| {
        let (opponent, effort) =
            (Opponent { level: Level::new(1).unwrap(), seed }, Effort::of_nodes(2000));
        let minds = (&mut Solver::new(), &mut KeptTree::default());
        opponent.play(minds, &position, (effort, &[]), &mut |_| ()).unwrap().mv.cell().unwrap()
    }));
    let blocks = cells.iter().filter(|&&cell| cell == Cell::new(7, 11)).count();
    assert!((5..=35).contains(&blocks), "{blocks}");
    assert!(
        cells.iter().all(|cell| (3..=10).contains(&cell.row) && (4..=11).contains(&cell.column))
    );
}

#[test]
fn balanced_stones_come_near_the_chance_that_is_asked_for() {
    let position = notation::parse("c3d4e3c5", Some(Game::GOMOKU), None).unwrap();
    for (stones, chance) in [(1, 0.42), (2, 0.5), (2, 0.8)] {
        let (goal, effort) =
            (balance::Goal { stones, chance, barred: &[], seed: 1 }, Effort::of_nodes(12_000));
        let minds = (&mut Solver::new(), &mut KeptTree::default());
        let (moves, found) = balance::balance(minds, &position, &goal, effort).unwrap();
        assert!(moves.len() == stones && (found.unwrap() - chance).abs() < 0.1, "{found:?}");
    }
}
