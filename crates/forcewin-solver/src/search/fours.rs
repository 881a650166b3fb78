//! The whole search for a win by continuous fours, without gravity.
//!
//! The defender never has a choice, so this is a walk through the attacker's fours that needs no
//! costs and no zones. Fours that have nothing to do with each other lead to one position in every
//! order. So a four that has failed *sleeps* below the later ones that [commute](crate::knowledge::commuting) with it, and
//! the table holds the other positions that are reached twice.

use super::table::Table;
use super::{Budget, Halt};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Key, Shape};
use crate::knowledge::commuting::Commuting;
use crate::knowledge::threats::Fours;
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
        self.attack(board, &self.geometry.all_lines, S::Cells::EMPTY, stones)
    }

    /// Tries first the fours on the `latest` lines, which build on the four before, and not at all those
    /// that are `asleep`.
    fn attack(
        &mut self,
        board: &Board<S>,
        latest: &S::Lines,
        mut asleep: S::Cells,
        stones: u16,
    ) -> Result<Win, Halt> {
        let geometry = self.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                self.budget.spend()?;
                let blocks = board.threats(geometry, Defender);
                if stones < 2 || blocks.len() > 1 {
                    return Ok(None);
                }
                let key = Key { cells: board.stones(), kind: KIND };
                self.table.prefetch(&key);
                let fours = Fours::new(geometry, board, Attacker);
                let allowed = if blocks.is_empty() { fours.cells } else { blocks };
                if let Some((cell, _)) = fours.last(geometry, board, allowed) {
                    return Ok(Some((2, cell)));
                }
                let awake = (fours.cells & allowed) - asleep;
                if awake.is_empty() {
                    return Ok(None);
                }
                let commuting = Commuting::new(geometry, board, &fours);
                let near = geometry.cells_on(fours.lines & *latest) & awake;
                if self.table.get(&key).is_some_and(|(most, [])| most >= stones.into()) {
                    return Ok(None);
                }

                let before = self.budget.nodes();
                for cell in near.iter().chain((awake - near).iter()) {
                    let Some(commuting) = commuting.with(geometry, board, cell) else { continue };
                    let through = geometry.through(cell);
                    let block = fours.threats(geometry, cell).first().expect("it is a four");
                    let blocked =
                        board.play(geometry, Attacker, cell).play(geometry, Defender, block);
                    if let Some((rest, _)) =
                        self.attack(&blocked, &through, asleep & commuting, stones - 1)?
                    {
                        return Ok(Some((rest + 1, cell)));
                    }
                    asleep.insert(cell);
                }
                self.table.put(&key, (stones.into(), []), self.budget.nodes() - before);
                Ok(None)
            },
        )
    }
}
