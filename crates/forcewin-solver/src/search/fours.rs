//! The whole search for a win by continuous fours, without gravity.
//!
//! The defender never has a choice, so this is a walk through the attacker's fours that needs no
//! costs and no zones. Fours that have nothing to do with each other lead to one position in every
//! order, so the table holds those that have failed.

use super::table::Table;
use super::{Budget, Halt};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Key, Shape};
use crate::knowledge::threats::last_four;
use crate::system::Cpu;

/// The kind of its keys, in the table that it shares with alpha-beta.
const KIND: u8 = u8::MAX;

/// The number of stones that the attacker plays, the winning one included, and the cell of his first.
type Win = Option<(u16, usize)>;

pub(super) struct FourSearch<'a, 'b, S: Shape> {
    pub geometry: &'a Geometry<S>,
    /// For each position that has failed, the stones that the attacker was allowed.
    pub table: &'a Table<S::Cells, 0>,
    pub budget: &'a mut Budget<'b>,
}

impl<S: Shape> FourSearch<'_, '_, S> {
    /// A win with at most so many `stones`, for an attacker who is to move and cannot win at once.
    pub fn root(&mut self, board: &Board<S>, stones: u16) -> Result<Win, Halt> {
        self.attack(board, &self.geometry.all_lines, stones)
    }

    /// Tries first the fours on the `latest` lines, which build on the four before.
    fn attack(&mut self, board: &Board<S>, latest: &S::Lines, stones: u16) -> Result<Win, Halt> {
        let geometry = self.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                self.budget.spend()?;
                let lines = board.gaps().exactly(2, board.live(Attacker));
                let blocks = board.threats(geometry, Defender);
                if lines.is_empty() || stones < 2 || blocks.len() > 1 {
                    return Ok(None);
                }
                let cells = if blocks.is_empty() { board.empty() } else { blocks };
                if let Some((cell, _)) = last_four(geometry, board, cells) {
                    return Ok(Some((2, cell)));
                }
                let near = geometry.cells_on(lines & *latest) & cells;
                for cell in near.iter().chain(((geometry.cells_on(lines) & cells) - near).iter()) {
                    if let Some((rest, _)) = self.after(board, cell, lines, stones - 1)? {
                        return Ok(Some((rest + 1, cell)));
                    }
                }
                Ok(None)
            },
        )
    }

    /// The win, if any, after the attacker makes a four on `cell` and the defender blocks it.
    /// `lines` are the attacker's lines with two gaps.
    #[inline(always)]
    fn after(
        &mut self,
        board: &Board<S>,
        cell: usize,
        lines: S::Lines,
        stones: u16,
    ) -> Result<Win, Halt> {
        let (geometry, through) = (self.geometry, self.geometry.through(cell));
        let gaps = geometry.cells_on(lines & through) & board.empty();
        let block = (gaps - S::Cells::single(cell)).first().expect("the line has two gaps");
        let mut key = Key { cells: board.stones(), kind: KIND };
        key.cells[Attacker as usize].insert(cell);
        key.cells[Defender as usize].insert(block);
        let has_failed = self.table.get(&key).is_some_and(|(most, [])| most >= stones.into());
        if has_failed || board.is_foul(geometry, Attacker, cell) {
            return Ok(None);
        }
        let blocked = board.play(geometry, Attacker, cell).play(geometry, Defender, block);
        let before = self.budget.nodes();
        let win = self.attack(&blocked, &through, stones)?;
        if win.is_none() {
            self.table.put(&key, (stones.into(), []), self.budget.nodes() - before);
        }
        Ok(win)
    }
}
