//! What the model and the quickest searches make of one position, for those who look ahead by it.

use super::cost::exp;
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape};
use crate::knowledge::fours::quick_win;
use crate::model::{Judge, Model};
use crate::rules::{Cell, Game, Position};

/// A first impression of a position, for the side to move. It is no result.
pub enum Glance {
    /// He wins by fours, starting here.
    Won(Cell),
    /// He must block this four. If that is a foul, the move is a pass.
    Forced(Cell),
    /// He has a choice.
    Open {
        /// The logarithm of the work of proving his win, and the other side's if he passed.
        work: [f32; 2],
        /// Whether a pass would lose to fours.
        is_threatened: bool,
        /// The moves that may not lose to those, each with its chance to be the one that wins for
        /// him, and for the other side.
        moves: Vec<(Cell, [f32; 2])>,
    },
}

/// A judge for each colour's attack, since each follows the stones of its last position.
pub(super) struct Judges([Judge; 2]);

impl Judges {
    pub fn new(game: Game) -> Option<Self> {
        Some(Self([Judge::new(game)?, Judge::new(game)?]))
    }

    #[inline(always)]
    pub fn glance<S: Shape>(&mut self, geometry: &Geometry<S>, position: &Position) -> Glance {
        let (game, mover) = (position.game(), position.turn());
        let board = Board::new(geometry, position, mover);
        let at_once = board.threats(geometry, Attacker).first();
        if let Some(cell) = at_once.or_else(|| Some(quick_win(geometry, &board)?.cell)) {
            return Glance::Won(game.cell(cell));
        }
        if let Some(block) = board.threats(geometry, Defender).first() {
            let is_foul = board.is_foul(geometry, Attacker, block);
            return Glance::Forced(if is_foul { Cell::PASS } else { game.cell(block) });
        }
        let (mut work, mut chances) = ([0.0; 2], [[0.0; 2]; Game::MAX_CELLS]);
        for (side, board) in [board, board.swap_sides()].iter().enumerate() {
            let judge = &mut self.0[(mover as usize + side) % 2];
            let attacker = [mover, mover.opponent()][side];
            let model = Model::of(game, attacker).expect("the judge knows the game");
            work[side] = judge.look(model, board.stones(), board.empty());
            let mut total = f32::MIN_POSITIVE;
            for (cell, odds) in judge.moves() {
                chances[cell][side] = exp(odds.clamp(-60.0, 60.0));
                total += chances[cell][side];
            }
            chances[..game.area()].iter_mut().for_each(|chance| chance[side] /= total);
        }
        let threat = quick_win(geometry.swapped(), &board.swap_sides());
        let cells =
            threat.as_ref().map_or(board.empty(), |run| run.zone.critical() & board.empty());
        let cells = board.legal(geometry, Attacker, cells);
        let Some(_) = cells.first() else { return Glance::Forced(Cell::PASS) };
        let moves = cells.iter().map(|cell| (game.cell(cell), chances[cell])).collect();
        Glance::Open { work, is_threatened: threat.is_some(), moves }
    }
}
