//! The engine for every game: it puts a position's questions to the search over sets of lines.

use super::alpha_beta::AlphaBeta;
use super::moves::MoveStack;
use super::table::Table;
use super::{Bound, Budget, Engine, Halt, Score};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape};
use crate::knowledge::dominance::is_dominated;
use crate::rules::Position;
use crate::system::Cpu;

pub(super) struct LineEngine<S: Shape> {
    geometry: Geometry<S>,
    table: Table<S::Cells>,
    moves: MoveStack,
}

impl<S: Shape> LineEngine<S> {
    pub fn new(geometry: Geometry<S>, memory: usize) -> Option<Self> {
        Some(Self { geometry, table: Table::new(memory)?, moves: MoveStack::default() })
    }

    #[inline(always)]
    fn search<'a, 'b>(&'a mut self, budget: &'a mut Budget<'b>) -> AlphaBeta<'a, 'b, S> {
        self.moves.clear();
        AlphaBeta { geometry: &self.geometry, table: &self.table, moves: &mut self.moves, budget }
    }

    #[inline(always)]
    fn test(
        &mut self,
        position: &Position,
        target: Score,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt> {
        let (game, empty) = (position.game(), position.empty_count());
        // The mover reaches a winning score by attacking, and any other by holding off the
        // opponent's win of the next lower one.
        let (side, attacker, win) = if target > Score::DRAW {
            (Attacker, position.turn(), target)
        } else {
            (Defender, position.turn().opponent(), target.next_worse())
        };
        let stones = win.winner_moves(empty) as u16;
        let board = Board::new(&self.geometry, position, attacker);
        budget.spend()?;
        if let Some(cell) = board.threats(&self.geometry, side).first() {
            return Ok(Bound::AtLeast(Score::win_in(1, empty), game.cell(cell)));
        }
        let mut search = self.search(budget);
        if side == Attacker && search.is_held_moving_second(&board, stones) {
            return Ok(Bound::AtMost(target.next_worse()));
        }
        Ok(match search.try_moves(&board, side, stones)? {
            (None, None) => Bound::AtMost(target.next_worse()),
            (None, Some(cell)) => Bound::AtLeast(target, game.cell(cell)),
            (Some(needed), None) => Bound::AtMost(Score::loss_in(needed.into(), empty)),
            (Some(needed), Some(cell)) => {
                Bound::AtLeast(Score::win_in(needed.into(), empty), game.cell(cell))
            }
        })
    }

    #[inline(always)]
    fn scan(&mut self, position: &Position, budget: &mut Budget<'_>) -> Result<Option<u16>, Halt> {
        let board = Board::new(&self.geometry, position, position.turn());
        let stones = board.empty().len().div_ceil(2) as u16;
        let mut search = self.search(budget);
        let geometry = search.geometry;
        if search.is_held_moving_second(&board, stones) {
            return Ok(None);
        }
        let wins = board.threats(geometry, Attacker);
        let blocks = board.threats(geometry, Defender);
        let moves =
            if blocks.is_empty() { board.playable(geometry, board.empty()) } else { blocks };
        let lines = board.live(Attacker) | board.live(Defender);
        let mut failed = S::Cells::EMPTY;
        for cell in (wins | moves).iter() {
            if wins.contains(cell)
                || (!is_dominated(geometry, lines, cell, failed)
                    && search.after(&board, Attacker, cell, stones)?.is_some())
            {
                return Ok(Some(cell as u16));
            }
            failed.insert(cell);
        }
        Ok(None)
    }
}

impl<S: Shape> Engine for LineEngine<S> {
    fn at_least(
        &mut self,
        position: &Position,
        target: Score,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt> {
        self.table.reserve(budget.horizon() / 4);
        self.geometry.cpu.run(
            #[inline(always)]
            || self.test(position, target, budget),
        )
    }

    fn first_win(
        &mut self,
        position: &Position,
        budget: &mut Budget<'_>,
    ) -> Result<Option<u16>, Halt> {
        self.geometry.cpu.run(
            #[inline(always)]
            || self.scan(position, budget),
        )
    }

    fn forget(&mut self) {
        self.table.clear();
    }
}
