//! The branches of a guard: their replies, and the three ways to cover a cell.

use crate::branches::Branch;
use crate::error::Result;
use crate::maker_breaker::{MakerBreaker, Needs};
use crate::part::Part;
use crate::rule::Rule;
use crate::set::Set;

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// `"{" reply+ "}"`
    pub fn guard_branch(&mut self, position: &MakerBreaker<C, L>) -> Result<Needs<C>> {
        let line = self.text.line();
        let slot = self.branches.open(line, self.memory)?;
        let first_move = self.moves.len();
        let mut needs = Needs { zone: Set::NONE, used: Set::NONE };
        let mut uncovered = position.empty;
        let mut has_else = false;
        while self.text.next_in_branch()? {
            let reply = if self.text.take("else") {
                has_else = true;
                let reply = self.threat(position)?;
                while !self.text.is_at_end() {
                    needs.zone.insert(self.empty_cell(position)?);
                }
                reply
            } else {
                let (cell, reply) = self.exchange(position)?;
                needs.zone.insert(cell);
                self.note_move(first_move, cell, reply.used);
                reply
            };
            needs.zone |= reply.zone;
            needs.used |= reply.used;
            // The first way to cover a cell: it lies outside some reply's zone.
            uncovered &= reply.zone;
        }
        self.text.require(!needs.zone.is_empty(), "a guard's branch needs a reply")?;

        uncovered -= self.dominated(position, uncovered, &self.moves[first_move..]);
        self.moves.truncate(first_move);
        if !uncovered.is_empty() {
            uncovered = self.cover_by_symmetry(position, uncovered, &mut needs);
        }
        self.require_covered(uncovered, line)?;
        if has_else {
            self.require_two_cells(position, needs.zone)?;
        }
        self.branches.close(slot, Branch::Guard { open: position.open, needs });
        Ok(needs)
    }

    fn empty_cell(&mut self, position: &MakerBreaker<C, L>) -> Result<usize> {
        let cell = self.text.cell(self.board.game)?;
        self.require_cell(position.empty.has(cell), cell, "is not empty").map(|()| cell)
    }

    /// The reply `MOVE ANSWER guard`. Returns the move too.
    fn exchange(&mut self, position: &MakerBreaker<C, L>) -> Result<(usize, Needs<C>)> {
        let mut next = position.clone();
        let cell = self.empty_cell(&next)?;
        next.empty.remove(cell);
        self.require_unfilled(&next, next.open & self.board.through[cell])?;

        let answer = self.empty_cell(&next)?;
        next.empty.remove(answer);
        next.prover.insert(answer);
        next.open -= self.board.through[answer];

        let mut reply = self.guard(&mut next)?;
        reply.zone.insert(answer);
        Ok((cell, reply))
    }

    /// The reply `"else" CELL`, up to its extra cells.
    fn threat(&mut self, position: &MakerBreaker<C, L>) -> Result<Needs<C>> {
        let board = self.board;
        let rule = board.game.rule;
        let is_sound = rule.every_filled_line_wins() && rule.an_extra_stone_never_hurts();
        let cause = match rule {
            Rule::Renju => "a guard's `else` is not allowed in Renju",
            _ => "a guard's `else` is not allowed with `exact`",
        };
        self.text.require(is_sound, cause)?;
        let cell = self.empty_cell(position)?;
        let lines = board.lines_within(board.through[cell], position.prover.with(cell));
        self.require_cell(!lines.is_empty(), cell, "does not win at once")?;
        Ok(Needs { zone: Set::NONE.with(cell), used: board.cells_on(lines) })
    }

    /// The opponent must not win just before the prover does, even with every cell outside `zone`.
    fn require_two_cells(&self, position: &MakerBreaker<C, L>, zone: Set<C>) -> Result<()> {
        let is_short =
            |&line: &usize| (self.board.cells_of[line] & zone).members().nth(1).is_none();
        match position.open.members().find(is_short) {
            Some(line) => Err(self.bad_line(line, "needs two cells in the zone of an `else`")),
            None => Ok(()),
        }
    }

    /// Replies to the same move share an entry, so that no branch has more entries than cells. Any
    /// one of them may dominate a cell, so only a cell that they all use counts as used.
    fn note_move(&mut self, first_move: usize, cell: usize, used: Set<C>) {
        match self.moves[first_move..].iter_mut().find(|(other, _)| *other == cell) {
            Some((_, used_by_all)) => *used_by_all &= used,
            None => self.moves.push((cell, used)),
        }
    }

    /// The second way to cover a cell. Returns those of `cells` that one of `moves` dominates.
    fn dominated(
        &self,
        position: &MakerBreaker<C, L>,
        cells: Set<C>,
        moves: &[(usize, Set<C>)],
    ) -> Set<C> {
        let is_dominated = |&cell: &usize| {
            let free = moves.iter().filter(|(_, used)| !used.has(cell)).map(|&(other, _)| other);
            !position.dominators(self.board, cell, free.collect()).is_empty()
        };
        cells.members().filter(is_dominated).collect()
    }

    /// The third way to cover a cell: its mirror image is covered. Adds the images of the `needs` to
    /// them, and returns the cells that are still uncovered.
    fn cover_by_symmetry(
        &self,
        position: &MakerBreaker<C, L>,
        uncovered: Set<C>,
        needs: &mut Needs<C>,
    ) -> Set<C> {
        let Needs { zone, used } = *needs;
        let mut left = uncovered;
        for symmetry in
            self.board.symmetries.iter().filter(|symmetry| position.is_kept_by(symmetry))
        {
            left = left.members().filter(|&cell| uncovered.has(symmetry.cells[cell])).collect();
            needs.zone |= symmetry.image(zone);
            needs.used |= symmetry.image(used);
        }
        left
    }
}
