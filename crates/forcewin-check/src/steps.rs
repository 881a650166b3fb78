//! Turns and steps, which follow the real game.
//!
//! Each yields a zone, which has a meaning, and is used, only where stars are allowed.

use crate::body::Part;
use crate::branches::Branch;
use crate::error::Result;
use crate::position::{Position, Side};
use crate::set::Set;
use crate::zone::Zone;

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// `turn = "over" | CELL step`
    pub fn turn(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        if self.text.take("over") {
            return self.over(position);
        }
        let cell = self.text.cell(self.board.game)?;
        let mut next = position.clone();
        self.play(&mut next, Side::Prover, cell)?;
        let mut zone = self.step(&next)?;
        zone.put_in_z1(cell);
        Ok(zone)
    }

    /// `step = "over" | "see" LINE | "guard" guard | "{" case* "}"`
    pub fn step(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        if self.text.take("{") {
            self.step_branch(position)
        } else if self.text.take("over") {
            self.over(position)
        } else if self.text.take("see") {
            self.see_step(position)
        } else if self.text.take("guard") {
            self.enter_guard(position).map(|()| Zone::NONE)
        } else {
            Err(self.text.invalid("expected `over`, `see`, `guard` or `{`"))
        }
    }

    fn play(&self, position: &mut Position<C, L>, side: Side, cell: usize) -> Result<()> {
        if position.is_over() {
            return Err(self.bad_cell(cell, "is played after the end of the game"));
        }
        if !position.playable.has(cell) {
            return Err(self.bad_cell(cell, "is not a legal move"));
        }
        position.play(self.board, side, cell);
        Ok(())
    }

    fn allows_stars(&self) -> bool {
        self.must_win && !self.board.game.gravity
    }

    fn over(&self, position: &Position<C, L>) -> Result<Zone<C>> {
        self.text.require(position.is_over(), "the game is not over")?;
        self.text.require(!position.has_won(Side::Opponent), "the opponent has won")?;
        let is_enough = position.has_won(Side::Prover) || !self.must_win;
        self.text.require(is_enough, "the game is drawn, not won")?;
        Ok(if self.allows_stars() { Zone::at_end(self.board, position) } else { Zone::NONE })
    }

    fn see_step(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        let Branch::Step { key, zone } = self.branches.see(self.text)? else {
            return Err(self.text.invalid("`see` names a guard, where a step is needed"));
        };
        self.text.require(*key == position.key(self.board), "`see` names another position")?;
        Ok(*zone)
    }

    fn step_branch(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        self.text.require(!position.is_over(), "a branch follows the end of the game")?;
        let line = self.text.line();
        let slot = self.branches.open(line)?;
        let mut uncovered = position.playable;
        let mut zone = Zone::NONE;
        self.text.next_line()?;
        while !self.text.take("}") {
            let (covered, given) = self.case(position)?;
            uncovered -= covered;
            zone.unite(&given);
            self.text.next_line()?;
        }
        self.require_covered(uncovered, line)?;
        self.branches.close(slot, Branch::Step { key: position.key(self.board), zone });
        Ok(zone)
    }

    /// `case = CELL turn | CELL"*" turn | "*" turn | "else" CELL`
    ///
    /// Returns the moves that it covers and the zone that it gives.
    fn case(&mut self, position: &Position<C, L>) -> Result<(Set<C>, Zone<C>)> {
        const NO_STARS: &str = "a star is allowed only in a `wins` part without gravity";
        let game = self.board.game;
        let mut next = position.clone();
        let mut named = Set::NONE;
        let zone = if self.text.take("else") {
            self.win_at_once(&mut next)?
        } else if self.text.take("*") {
            self.text.require(self.allows_stars(), NO_STARS)?;
            self.turn(position)?
        } else if let Some(cell) = self.text.take_starred_cell(game) {
            self.text.require(self.allows_stars(), NO_STARS)?;
            self.text.require(game.is_plain(), "a starred cell is not allowed with `exact`")?;
            self.play(&mut next, Side::Opponent, cell)?;
            named.insert(cell);
            self.turn(&next)?
        } else {
            let cell = self.text.cell(game)?;
            self.play(&mut next, Side::Opponent, cell)?;
            return Ok((named.with(cell), self.turn(&next)?));
        };
        Ok((named | (position.playable - zone.z1()), zone.tightened(self.board.all_cells)))
    }

    /// The zone of `CELL over`, for `else CELL`. Its Z1 is the cell and those on which the opponent
    /// would win, which are just the moves that `else` does not cover, in any part of any game.
    fn win_at_once(&mut self, position: &mut Position<C, L>) -> Result<Zone<C>> {
        let cell = self.text.cell(self.board.game)?;
        self.play(position, Side::Prover, cell)?;
        if !position.has_won(Side::Prover) {
            return Err(self.bad_cell(cell, "does not win at once"));
        }
        let mut zone = Zone::at_end(self.board, position);
        zone.put_in_z1(cell);
        Ok(zone)
    }
}
