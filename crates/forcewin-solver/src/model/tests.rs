use super::*;

/// A game of random moves, up to so many stones, that is not over.
fn random_position(game: Game, stones: usize, random: &mut fastrand::Rng) -> Position {
    let mut position = Position::new(game);
    for _ in 0..stones {
        let moves = position.legal_moves().filter_map(|cell| position.play(cell).ok());
        position = random
            .choice(Vec::from_iter(moves.filter(|next| !next.is_over())))
            .unwrap_or(position.clone());
    }
    position
}

fn evaluate(accumulator: &mut Accumulator, position: &Position) -> (f32, Vec<(usize, f32)>) {
    let stones =
        [position.turn(), position.turn().opponent()].map(|side| *position.stones_of(side));
    let empty = CellSet::of(0..position.game().area()) - stones[0] - stones[1];
    (
        accumulator.evaluate(Model::of(position.game(), position.turn()).unwrap(), stones, empty),
        accumulator.moves().collect(),
    )
}

#[test]
fn a_judgement_does_not_depend_on_the_positions_before_it() {
    let random = &mut fastrand::Rng::with_seed(1);
    for name in ["15,15,5", "20,20,5,exact", "26,3,5", "3,26,5"] {
        let game = name.parse().unwrap();
        let mut accumulator = Accumulator::new(game, Player::X).unwrap();
        for stones in 0..40 {
            let position = random_position(game, stones, random);
            assert_eq!(
                evaluate(&mut accumulator, &position),
                evaluate(&mut Accumulator::new(game, Player::X).unwrap(), &position)
            );
        }
    }
}

#[test]
fn a_board_and_its_mirror_images_are_judged_alike() {
    let random = &mut fastrand::Rng::with_seed(2);
    let position = random_position(Game::GOMOKU, 30, random);
    for image in crate::rules::Symmetry::images(&position) {
        assert_eq!(outlook(&image), outlook(&position));
    }
}
