//! No answer depends on the model's weights.

use forcewin::internal::layout::{ROWS, WIDTH};
use forcewin::internal::{Model, Stones, evaluator};
use forcewin::{Game, Move, Outcome, Position, Question, Solver};

fn random_model(random: &mut fastrand::Rng) -> Model {
    let bytes = Vec::from_iter(std::iter::repeat_with(|| random.u8(..)).take(ROWS * 2 * WIDTH));
    Model::from_bytes(&bytes).unwrap()
}

/// A game of random moves, up to so many stones, that is not over.
fn random_position(game: Game, stones: usize, random: &mut fastrand::Rng) -> Position {
    let mut position = Position::new(game);
    for _ in 0..stones {
        let moves = position
            .legal_moves()
            .filter(|&cell| cell != Move::Pass)
            .filter_map(|cell| position.play(cell).ok());
        position = random
            .choice(Vec::from_iter(moves.filter(|next| !next.is_over())))
            .unwrap_or(position.clone());
    }
    position
}

#[test]
fn random_weights_find_just_the_wins_that_alpha_beta_finds() {
    let (random, mut wins) = (&mut fastrand::Rng::with_seed(3), 0);
    for round in 0..300 {
        let game = ["9,8,5", "9,8,5,exact", "9,8,5,renju"][round % 3].parse().unwrap();
        // With so few empty cells, the solver uses alpha-beta alone.
        let (position, model) = (random_position(game, 60, random), random_model(random));
        let outcome = |position: &Position| Solver::new().solve(position, &Question::new()).outcome;
        let mut evaluator = evaluator(game, [&model; 2], 1 << 30).unwrap();
        match evaluator.win(&Stones::of(&position), u64::MAX / 4).0 {
            Some(cell) => {
                let after = position.play(game.cell(cell)).unwrap();
                assert_eq!(outcome(&after), Outcome::Loss, "{position:?}");
                wins += 1;
            }
            None => assert!(game.is_exact() || outcome(&position) != Outcome::Win, "{position:?}"),
        }
    }
    assert!((30..290).contains(&wins), "{wins}");
}
