//! The names of Renju's 26 openings.

use forcewin::internal::{Facts, Symmetry};
use forcewin::{Game, Position};

/// Black's third move and its name, in the federation's order, after `h8 h9` and after `h8 i9`.
const DIRECT: &str = "h10 Kansei,i10 Keigetsu,j10 Sosei,i9 Kagetsu,j9 Zangetsu,i8 Ugetsu,j8 Kinsei,\
    h7 Shogetsu,i7 Kyugetsu,j7 Shingetsu,h6 Zuisei,i6 Sangetsu,j6 Yusei";
const INDIRECT: &str = "j10 Chosei,j9 Kyogetsu,j8 Kosei,j7 Suigetsu,j6 Ryusei,i8 Ungetsu,i7 Hogetsu,\
    i6 Rangetsu,h7 Gingetsu,h6 Myojo,g7 Shagetsu,g6 Meigetsu,f6 Suisei";

/// `Kagetsu (D4)`, if the position is one of the openings or an image of it, under any rule.
pub(super) fn name(position: &Position) -> Option<String> {
    let game = position.game();
    let size = |game: Game| (game.columns(), game.rows(), game.k(), Facts::of(game).stones_fall);
    if size(game) != size(Game::RENJU) || position.stone_count() != 3 {
        return None;
    }
    let images = Vec::from_iter(Symmetry::images(position));
    [('D', "h9", DIRECT), ('I', "i9", INDIRECT)].into_iter().find_map(|(kind, second, thirds)| {
        thirds.split(',').zip(1..).find_map(|(opening, number)| {
            let (third, name) = opening.split_once(' ')?;
            let moves =
                Vec::from_iter(["h8", second, third].iter().filter_map(|it| game.move_at(it)));
            let named = Position::new(game).after(&moves).ok()?;
            images.contains(&named).then(|| format!("{name} ({kind}{number})"))
        })
    })
}

#[cfg(test)]
mod tests {
    use forcewin::{Cell, notation};
    use itertools::{Itertools, iproduct};

    use super::*;

    fn renju(moves: &str) -> Position {
        notation::parse(moves, Some(Game::RENJU), None).unwrap()
    }

    #[test]
    fn each_third_move_in_the_central_square_has_one_of_26_names() {
        let thirds = iproduct!(["h8h9", "h8g8", "h8i9", "h8g7"], 5..10, 5..10);
        let openings =
            thirds.filter_map(|(two, row, column)| renju(two).play(Cell::new(row, column)).ok());
        assert_eq!(openings.map(|it| name(&it).unwrap()).unique().count(), 26);
        for (moves, wanted) in
            [("h8h9g9", "Kagetsu (D4)"), ("h8i9i7", "Hogetsu (I7)"), ("h8i9f6", "Suisei (I13)")]
        {
            assert_eq!(name(&renju(moves)).unwrap(), wanted);
        }
        assert_eq!(name(&renju("h8h9h11")), None);
    }
}
