//! The turns and cases that Renju adds or restricts.
//!
//! None of this is inlined, to keep it out of the frames that recurse.

use crate::error::Result;
use crate::fouls::{Point, Verdict};
use crate::part::Part;
use crate::position::Position;
use crate::rule::Colour;
use crate::zone::Zone;

impl<'a, const C: usize, const L: usize> Part<'a, '_, C, L> {
    /// The `"pass"` of the turn `"pass" step`.
    #[inline(never)]
    pub fn pass(&self, position: &mut Position<C, L>) -> Result<()> {
        self.text.require(!self.start.must_win, "`pass` is allowed only in a `holds` part")?;
        self.text.require(!position.is_over(), "`pass` follows the end of the game")?;
        position.pass();
        Ok(())
    }

    /// Requires that the move which the prover has just made was no foul.
    #[inline(never)]
    pub fn require_no_foul(&self, position: &Position<C, L>, cell: usize) -> Result<()> {
        let may_be_foul = self.board.game.rule.has_fouls(self.start.prover);
        let is_foul = may_be_foul && self.point(position, cell).verdict() == Verdict::Foul;
        self.require_cell(!is_foul, cell, "is a foul")
    }

    /// Puts in `zone` what keeps that move from being a foul. A winning move has no grounds.
    #[inline(never)]
    pub fn keep_legal(&self, position: &Position<C, L>, cell: usize, zone: &mut Zone<C>) {
        if self.start.must_win && self.board.game.rule.has_fouls(self.start.prover) {
            self.point(position, cell).add_grounds(Colour::Black, zone);
        }
    }

    /// The case `"foul" CELL`. Adds what it gives to `zone`, and returns the cell that it covers.
    #[inline(never)]
    pub fn foul(&mut self, position: &Position<C, L>, zone: &mut Zone<C>) -> Result<usize> {
        let is_white = self.start.prover == Colour::White;
        self.text.require(is_white, "`foul` needs White as the prover")?;
        let cell = self.text.cell(self.board.game)?;
        self.require_cell(position.empty.has(cell), cell, "is not empty")?;
        let point = self.point(position, cell);
        self.require_cell(point.verdict() == Verdict::Foul, cell, "is no foul")?;
        zone.put_in_z1(cell);
        point.add_grounds(Colour::White, zone);
        Ok(cell)
    }

    fn point(&self, position: &Position<C, L>, cell: usize) -> Point<'a, C, L> {
        let stones = |colour| position.stones(position.side_of(colour));
        Point::new(self.board, [Colour::Black, Colour::White].map(stones), cell)
    }
}
