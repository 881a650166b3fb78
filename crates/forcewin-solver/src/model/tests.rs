use super::*;
use crate::board::{Board, Geometry, Largest};
use crate::rules::{Position, Symmetry};
use crate::system::Portable;

const GAMES: [&str; 5] = ["15,15,5", "20,20,5,exact", "26,3,5", "3,26,5", "26,15,5,renju"];

/// A game of random moves, up to so many stones, that is not over.
fn random_position(game: Game, stones: usize, random: &mut fastrand::Rng) -> Position {
    (0..stones).fold(Position::new(game), |position, _| {
        let next = position.play(game.cell(random.usize(..game.area())));
        next.ok().filter(|next| !next.is_over()).unwrap_or(position)
    })
}

struct Reader(Graph, Activations);

impl Reader {
    fn new(game: Game) -> Self {
        Self(Graph::new(game), Activations::new())
    }

    fn read(&mut self, model: &Model, position: &Position) -> (Forecast, Vec<(usize, f32)>) {
        let geometry = Geometry::<Largest<_>>::new(position.game(), Portable).unwrap();
        let mover = position.turn();
        self.0.show(&Board::new(&geometry.attacked_by(mover), position, mover));
        (self.1.evaluate(model, &self.0), self.1.moves(model, 0.5).collect())
    }
}

fn built_in(position: &Position) -> &'static Model {
    Model::of(position.game(), position.turn()).unwrap()
}

#[test]
fn a_forecast_does_not_depend_on_the_positions_before_it() {
    let random = &mut fastrand::Rng::with_seed(1);
    for game in GAMES.map(|name| name.parse().unwrap()) {
        let mut reader = Reader::new(game);
        for stones in 0..30 {
            let position = random_position(game, stones, random);
            let model = built_in(&position);
            assert_eq!(reader.read(model, &position), Reader::new(game).read(model, &position));
        }
    }
}

#[test]
fn a_board_and_its_mirror_images_get_the_same_forecast() {
    let random = &mut fastrand::Rng::with_seed(2);
    for game in GAMES.map(|name| name.parse().unwrap()) {
        let position = random_position(game, 30, random);
        let forecast = |it: &Position| Reader::new(it.game()).read(built_in(it), it).0;
        assert!(
            Symmetry::images(&position).into_iter().all(|it| forecast(&it) == forecast(&position))
        );
    }
}

#[test]
fn all_instructions_give_the_same_numbers_even_where_random_weights_overflow() {
    let random = &mut fastrand::Rng::with_seed(3);
    for stones in 0..40 {
        let position = random_position(Game::GOMOKU, stones, random);
        let bytes = Vec::from_iter((0..layout::ROWS * 2 * layout::WIDTH).map(|_| random.u8(..)));
        for model in [built_in(&position), &Model::from_bytes(&bytes).unwrap()] {
            let mut reader = Reader::new(Game::GOMOKU);
            let best = reader.read(model, &position);
            reader.1.widest = None;
            assert_eq!(reader.read(model, &position), best);
            reader.1.modern = None;
            assert_eq!(reader.read(model, &position), best);
        }
    }
}
