use fastrand::Rng;

use super::*;
use crate::board::{Board, Fixed, Geometry, Side};
use crate::system::Portable;

const FOULS: &str = include_str!("../../../../forcewin/tests/data/renju-fouls.tsv");
const FLIPS: &str = include_str!("../../../../forcewin/tests/data/renju-foul-flips.tsv");

const GAME: Game = Game::RENJU;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn referee(board: &str) -> Referee {
    let marks = board.replace('/', "");
    let stones = |mark| CellSet::of(marks.match_indices(mark).map(|(index, _)| index));
    Referee { game: GAME, black: stones('x'), white: stones('o') }
}

fn index(name: &str) -> usize {
    GAME.index(GAME.move_at(name).unwrap())
}

fn empty(referee: &Referee) -> CellSet {
    CellSet::of(0..GAME.area()) - referee.black - referee.white
}

#[test]
fn every_cell_is_judged_as_three_other_programs_do_and_the_search_agrees() {
    let geometry = Geometry::<Fixed<Portable, 4, 9, 5>>::new(GAME, Portable).unwrap();
    for row in rows(FOULS) {
        let referee = referee(row[0]);
        let expected = CellSet::of(row[1].split(' ').filter(|&name| name != "-").map(index));
        let fouls = empty(&referee).iter().filter(|&cell| referee.foul(cell).is_some());
        assert!(fouls.eq(expected.iter()), "{row:?}");

        let position =
            crate::rules::position_of(GAME, [referee.black, referee.white], Some(Player::O));
        let Ok(position) = position else { continue };
        for (geometry, black) in [(&geometry, Side::Attacker), (geometry.swapped(), Side::Defender)]
        {
            let board = Board::new(geometry, &position, geometry.attacker());
            let fouls = board.empty() - board.legal(geometry, black, board.empty());
            assert!(fouls.iter().eq(expected.iter()), "{row:?}");
        }
    }
}

#[test]
fn the_grounds_of_a_verdict_hold_the_cell_that_flips_it() {
    for row in rows(FLIPS) {
        let (before, point, flip) = (referee(row[0]), index(row[1]), index(row[3]));
        let side: Player = row[2].parse().unwrap();
        let mut after = before;
        [&mut after.black, &mut after.white][side as usize].insert(flip);
        assert_ne!(before.foul(point).is_some(), after.foul(point).is_some(), "{row:?}");
        assert!(before.grounds(point, side)[0].contains(flip), "{row:?}");
    }
}

#[test]
fn no_change_of_stones_outside_the_grounds_flips_a_verdict() {
    let rng = &mut Rng::with_seed(3);
    for row in rows(FOULS).take(100) {
        let before = referee(row[0]);
        for point in empty(&before).iter().filter(|&cell| !before.is_plainly_legal(cell)) {
            let is_foul = before.foul(point).is_some();
            let free = |side| {
                let cells = empty(&before) - before.grounds(point, side)[0];
                cells.iter().filter(move |&cell| cell != point)
            };
            for cell in free(Player::X) {
                assert_eq!(
                    before.with(cell).foul(point).is_some(),
                    is_foul,
                    "{row:?} {point} {cell}"
                );
            }
            let kept = before.white & before.grounds(point, Player::O)[0];
            for _ in 0..8 {
                let others = free(Player::O).chain(before.white.iter());
                let white = kept | CellSet::of(others.filter(|_| rng.u8(..6) == 0));
                let after = Referee { white, ..before };
                assert_eq!(after.foul(point).is_some(), is_foul, "{row:?} {point}");
            }
        }
    }
}
