//! A book of wins: the large branches of the proof that x wins a game without gravity.
//!
//! Each branch is a position that o, to move, loses, with its [`Zone`]. By that zone it also serves
//! the positions in which o has other stones, just as `like` does in a proof. So the book has x's
//! answer to every defence, until what is left of the proof is small enough to search for.
//!
//! The file is a list of groups, sorted by their first part. `docs/books.md` has the layout.

use super::file::checksum;
use crate::bits::BitSet;
use crate::board::{Board, Fixed, Geometry, Zone};
use crate::rules::{CellSet, Game, Move, Player, Position, Symmetry};
use crate::search::strategy::WonBranch;
use crate::system::Portable;

/// A cell's number has to fit a byte.
type Shape = Fixed<Portable, 4, 9, 5>;

/// What a book of wins says about a position.
#[derive(Debug, PartialEq)]
pub(crate) enum Known {
    /// x is to move, and wins with this move.
    Wins(Move),
    /// o is to move, and loses.
    Loses,
}

pub(crate) struct Wins<'a> {
    geometry: Geometry<Shape>,
    /// The cells of x in rising order, and the branches in which he has just those.
    groups: Vec<(&'a [u8], &'a [u8])>,
}

impl<'a> Wins<'a> {
    /// The book in `file`, unless that is damaged or for another game.
    pub fn read(game: Game, file: &'a [u8]) -> Option<Self> {
        let (mut file, sum) = file.split_last_chunk()?;
        (*sum == checksum(game.to_string().as_bytes(), file)).then_some(())?;
        let mut groups = Vec::new();
        while !file.is_empty() {
            groups.push((take_list(&mut file)?, take_list(&mut file)?));
        }
        Some(Self { geometry: Geometry::new(game, Portable)?, groups })
    }

    pub fn look_up(&self, position: &Position) -> Option<Known> {
        let game = position.game();
        Symmetry::all(game).find_map(|symmetry| {
            let image = symmetry.position(position);
            if position.turn() == Player::O {
                return self.is_lost(&image).then_some(Known::Loses);
            }
            let wins = |&mv: &Move| image.play(mv).is_ok_and(|after| self.is_lost(&after));
            let mv = self.moves_in_the_book(&image).map(|index| game.nth_move(index)).find(wins)?;
            Some(Known::Wins(symmetry.inverse().apply(game, mv)))
        })
    }

    /// The cells on which one more stone gives x exactly the stones that he has in some branch.
    fn moves_in_the_book(&self, position: &Position) -> impl Iterator<Item = usize> {
        let own = *position.stones_of(Player::X);
        let is_in_the_book = move |&cell: &usize| self.group(own | CellSet::single(cell)).is_some();
        (0..position.game().area()).filter(is_in_the_book)
    }

    /// Whether some branch serves the position, with o to move. Mirror images are left to the caller.
    fn is_lost(&self, position: &Position) -> bool {
        // A branch knows only the stones. In Renju x's last move may have been a foul here, or a pass.
        if position.is_over() || position.is_after_pass() {
            return false;
        }
        let Some(mut branches) = self.group(*position.stones_of(Player::X)) else { return false };
        let board = Board::new(&self.geometry, position, Player::X);
        std::iter::from_fn(|| self.take_branch(&mut branches))
            .any(|(then, zone)| zone.carried_over(&self.geometry, then, &board).is_some())
    }

    fn group(&self, own: CellSet) -> Option<&'a [u8]> {
        let order =
            |(cells, _): &(&[u8], _)| cells.iter().map(|&it| usize::from(it)).cmp(own.iter());
        Some(self.groups[self.groups.binary_search_by(order).ok()?].1)
    }

    /// The stones of o in the next branch, and its zone.
    fn take_branch(&self, bytes: &mut &[u8]) -> Option<(Cells, Zone<Shape>)> {
        let stones = Cells::of(take_list(bytes)?.iter().map(|&cell| cell.into()));
        let (mut zone, mut so_far) = (Zone::<Shape>::EMPTY, Cells::EMPTY);
        for set in &mut zone.0 {
            let (bits, outside) = (take_list(bytes)?, self.geometry.all_cells - so_far);
            let stays_out =
                |at: usize| bits.get(at / 8).is_some_and(|byte| byte >> (at % 8) & 1 == 1);
            so_far |=
                Cells::of(outside.iter().enumerate().filter(|it| !stays_out(it.0)).map(|it| it.1));
            *set = so_far;
        }
        Some((stones, zone))
    }
}

type Cells = <Shape as crate::board::Shape>::Cells;

/// The file of a book with these branches.
pub(super) fn write(game: Game, mut branches: Vec<WonBranch>) -> Vec<u8> {
    let cells = |set: CellSet| Vec::from_iter(set.iter().map(|cell| cell as u8));
    branches.sort_by_cached_key(|branch| branch.stones.map(cells));
    branches.dedup_by_key(|branch| branch.stones);
    let mut file = Vec::new();
    for group in branches.chunk_by(|one, other| one.stones[0] == other.stones[0]) {
        let mut bytes = Vec::new();
        for WonBranch { stones, zone } in group {
            put_list(&mut bytes, &cells(stones[1]));
            let mut outside = Vec::from_iter(0..game.area());
            for set in zone {
                let byte = |cells: &[usize]| {
                    cells.iter().rev().fold(0, |byte, &it| byte << 1 | u8::from(!set.contains(it)))
                };
                let mut bits = Vec::from_iter(outside.chunks(8).map(byte));
                while bits.pop_if(|last| *last == 0).is_some() {}
                put_list(&mut bytes, &bits);
                outside.retain(|&cell| !set.contains(cell));
            }
        }
        put_list(&mut file, &cells(group[0].stones[0]));
        put_list(&mut file, &bytes);
    }
    file.extend(checksum(game.to_string().as_bytes(), &file));
    file
}

fn put_list(file: &mut Vec<u8>, list: &[u8]) {
    file.extend(unsigned_varint::encode::usize(list.len(), &mut Default::default()));
    file.extend(list);
}

fn take_list<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = unsigned_varint::decode::usize(bytes).ok()?;
    let (list, rest) = rest.split_at_checked(length)?;
    *bytes = rest;
    Some(list)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book::Harvest;
    use crate::proof::Guide;
    use crate::search::strategy::Claim;
    use crate::{Cell, Outcome, Question, Solver};

    /// A position that x wins, and the file that has every branch of its proof.
    fn small_book(game: Game) -> (Position, Vec<u8>) {
        let position = crate::testing::played(game, "h8 h9 g9 g8 i7 f10 i9 a1".split(' '));
        let (guide, mut harvest) = (Guide { hint: &|_| None, leads: &[] }, Harvest::new(game, 1));
        let claim = (&position, Claim::Win);
        crate::solver::job::write_part(
            &mut Solver::new(),
            claim,
            guide,
            &Question::new(),
            &mut harvest,
        )
        .0
        .unwrap();
        (position, harvest.finish().1)
    }

    /// The stones of o are also shifted and added to, so that many positions just miss a zone.
    #[test]
    fn whatever_a_book_says_the_search_confirms() {
        let (random, mut counts) = (&mut fastrand::Rng::with_seed(1), [0; 2]);
        for game in [Game::GOMOKU, Game::GOMOKU_STANDARD, Game::RENJU] {
            let (root, file) = small_book(game);
            let (book, mut solver) = (Wins::read(game, &file).unwrap(), Solver::new().book(None));
            let mut near = || Cell::new(random.usize(3..12), random.usize(3..12));
            for round in 0..150 {
                let kept = game.cells().filter(|&it| round % 2 == 0 || it != Cell::new(14, 0));
                let stones = kept.filter_map(|cell| Some((cell, root.stone(cell)?)));
                let stones = stones.chain([(near(), Player::O)].into_iter().take(round % 3));
                let mut next = Position::from_stones(game, stones, Some(Player::X)).ok();
                while let Some(position) = next.take().filter(|it| !it.is_over()) {
                    let known = book.look_up(&position);
                    counts[usize::from(known.is_some())] += 1;
                    let Some(Known::Wins(cell)) = known else { break };
                    let lost = position.play(cell).unwrap();
                    assert_eq!(book.look_up(&lost), Some(Known::Loses));
                    assert_eq!(solver.solve(&lost, &Question::new()).outcome, Outcome::Loss);
                    next = lost.play(near()).ok();
                }
            }
        }
        assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    }

    #[test]
    fn in_renju_neither_a_foul_nor_a_pass_reaches_a_branch() {
        let played = |moves: &str| crate::testing::played(Game::RENJU, moves.split(' '));
        // The stone on f8 leaves h8 only one three.
        let won = played("g8 f8 i8 a1 h7 a3 h9 a5 h8");
        let stones = [Player::X, Player::O].map(|side| *won.stones_of(side));
        let file = write(Game::RENJU, vec![WonBranch { stones, zone: [CellSet::EMPTY; 4] }]);
        let book = Wins::read(Game::RENJU, &file).unwrap();
        let before = played("g8 f8 i8 a1 h7 a3 h9 a5");
        assert_eq!(book.look_up(&before), Some(Known::Wins(Cell::new(7, 7).into())));
        assert_eq!(book.look_up(&played("g8 o1 i8 a1 h7 a3 h9 a5")), None);
        assert_eq!(book.look_up(&won), Some(Known::Loses));
        assert_eq!(book.look_up(&won.after(&[Cell::new(0, 14).into(), Move::Pass]).unwrap()), None);
    }

    #[test]
    fn a_damaged_file_and_that_of_another_rule_are_refused() {
        let (_, mut file) = small_book(Game::GOMOKU);
        assert!(Wins::read(Game::GOMOKU_STANDARD, &file).is_none());
        assert!((0..file.len()).all(|length| Wins::read(Game::GOMOKU, &file[..length]).is_none()));
        file[20] ^= 1;
        assert!(Wins::read(Game::GOMOKU, &file).is_none());
    }
}
