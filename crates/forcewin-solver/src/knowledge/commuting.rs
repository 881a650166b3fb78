//! Fours that may be played in either order, without gravity.
//!
//! Say that the fours `a` and `b` are both on offer, and that `a` with its block leads to no win by fours.
//! Then `b` and `a` lead to none either, if `b` can follow `a` and both get the same blocks in either order.
//! That is so if all of these hold:
//!
//! - No line through one move, with its flanks, has the other. Neither then changes the other's lines.
//! - The block of `a` makes no four, which the attacker would have to answer.
//! - `b` stays legal whatever stones the defender adds. `a` is too far off to count for it.
//!
//! The blocks may share a cell, or one may take the other move's. Then `a` is no four after `b`, and
//! becomes one again only by a move near it. These are the sleep sets of Godefroid (1990).

use super::threats::Fours;
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape};

/// The moves of a position whose blocks make no four.
pub(crate) struct Commuting<S: Shape>(S::Cells);

impl<S: Shape> Commuting<S> {
    #[inline(always)]
    pub fn new(geometry: &Geometry<S>, board: &Board<S>, fours: &Fours<S>) -> Self {
        let mut cells = fours.cells;
        for block in (Fours::new(geometry, board, Defender).cells & fours.cells).iter() {
            cells -= fours.threats(geometry, block);
        }
        Self(cells)
    }

    /// The moves `a` that commute with the move `b` on `cell`, unless that is a foul.
    #[inline(always)]
    pub fn with(&self, geometry: &Geometry<S>, board: &Board<S>, cell: usize) -> Option<S::Cells> {
        if board.is_plainly_legal(geometry, Attacker, cell) {
            return Some(self.0 - geometry.star(cell));
        }
        (!board.is_foul(geometry, Attacker, cell)).then_some(S::Cells::EMPTY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Fixed;
    use crate::rules::{Game, Player, Position};
    use crate::system::Portable;

    /// The position after a legal four that has one block, and that block, by the rules alone.
    fn four(position: &Position, cell: usize) -> Option<Position> {
        let (game, attacker) = (position.game(), position.turn());
        let wins =
            |at: &Position, side| Vec::from_iter(game.cells().filter(|&it| at.would_win(side, it)));
        let after = position.after(&[game.nth_move(cell)]).ok()?;
        let ([block], []) = (&wins(&after, attacker)[..], &wins(&after, after.turn())[..]) else {
            return None;
        };
        after.after(&[(*block).into()]).ok()
    }

    #[test]
    fn fours_that_commute_reach_one_position_in_either_order() {
        let (mut rng, mut pairs) = (fastrand::Rng::with_seed(1), 0);
        for game in ["10,10,5", "10,10,5,exact", "10,10,5,renju", "7,7,4"].repeat(2) {
            let (game, attacker): (Game, _) = (game.parse().unwrap(), Player::X);
            let geometry = &Geometry::<Fixed<Portable, 2, 4, 7>>::new(game, Portable).unwrap();
            for _ in 0..150 {
                let mut position = Position::new(game);
                for _ in 0..game.area() / 2 {
                    let side = rng.choice([Player::X, Player::X, Player::O]).unwrap();
                    let stones =
                        position.stones().chain([(game.cell(rng.usize(..game.area())), side)]);
                    let is_calm = |it: &Position| {
                        let board = Board::new(geometry, it, attacker);
                        (board.threats(geometry, Attacker) | board.threats(geometry, Defender))
                            .is_empty()
                    };
                    let next = Position::from_stones(game, stones, Some(attacker));
                    position = next.ok().filter(is_calm).unwrap_or(position);
                }
                let board = &Board::new(geometry, &position, attacker);
                let fours = Fours::new(geometry, board, Attacker);
                let commuting = Commuting::new(geometry, board, &fours);
                for (b, after_b) in
                    fours.cells.iter().filter_map(|b| Some((b, four(&position, b)?)))
                {
                    for a in commuting.with(geometry, board, b).unwrap().iter() {
                        if let (Some(after_a), Some(end)) = (four(&position, a), four(&after_b, a))
                        {
                            assert_eq!(four(&after_a, b), Some(end), "{position:?} {a} {b}");
                            pairs += 1;
                        }
                    }
                }
            }
        }
        assert!(pairs > 10_000, "{pairs}");
    }
}
