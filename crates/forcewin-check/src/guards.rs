//! Guards, which show that the opponent fills no open line. Their branches are in `replies.rs`.

use crate::branches::Branch;
use crate::error::{Error, Result};
use crate::maker_breaker::{MakerBreaker, Needs};
use crate::part::Part;
use crate::position::{Position, Side};
use crate::set::Set;

/// The weight of a filled line. No line has more than 26 gaps, so every weight is a whole number.
const ONE: u64 = 1 << 26;

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// The step `"guard" guard`.
    pub fn enter_guard(&mut self, position: &Position<C, L>) -> Result<()> {
        self.text.require(!self.start.must_win, "a guard is allowed only in a `holds` part")?;
        let rule = self.board.game.rule;
        let is_free = !rule.has_fouls(self.start.prover);
        self.text.require(is_free, "a guard needs White as the prover")?;
        let is_sound = rule.may_take_any_cell(self.start.prover) && rule.only_a_live_line_wins();
        self.text.require(is_sound, "a guard is not allowed with gravity")?;
        self.text.require(!position.is_over(), "a guard follows the end of the game")?;
        let (prover, open) = (position.stones(Side::Prover), position.live(Side::Opponent));
        self.guard(&mut MakerBreaker { prover, empty: position.empty, open }).map(drop)
    }

    /// `guard = "potential" | "see" LINE | "pairs" PAIR* | "pairs" PAIR+ "then" guard | "{" … "}"`
    pub fn guard(&mut self, position: &mut MakerBreaker<C, L>) -> Result<Needs<C>> {
        let mut paired = Set::NONE;
        while self.text.take("pairs") {
            let cells = self.pairs(position)?;
            paired |= cells;
            if self.text.is_at_end() {
                return match position.open.first() {
                    Some(line) => Err(self.bad_line(line, "contains no pair")),
                    None => Ok(Needs { zone: paired, used: Set::NONE }),
                };
            }
            let goes_on = !cells.is_empty() && self.text.take("then");
            self.text.require(goes_on, "expected a pair of cells of the board")?;
            self.require_unfilled(position, position.open)?;
        }
        let needs = if self.text.take("{") {
            self.guard_branch(position)
        } else if self.text.take("see") {
            self.see_guard(position)
        } else if self.text.take("potential") {
            self.potential(position)
        } else {
            Err(self.text.invalid("expected `pairs`, `potential`, `see` or `{`"))
        }?;
        Ok(Needs { zone: needs.zone | paired, used: needs.used })
    }

    /// Reads pairs, closes the lines that contain one, and gives their cells to the opponent.
    pub fn pairs(&mut self, position: &mut MakerBreaker<C, L>) -> Result<Set<C>> {
        let (game, through) = (self.board.game, &self.board.through[..]);
        let was_empty = position.empty;
        while let Some([first, second]) = self.text.take_pair(game) {
            for cell in [first, second] {
                if !position.empty.has(cell) {
                    let fault =
                        if was_empty.has(cell) { "is paired twice" } else { "is not empty" };
                    return Err(self.bad_cell(cell, fault));
                }
                position.empty.remove(cell);
            }
            position.open -= through[first] & through[second];
        }
        Ok(was_empty - position.empty)
    }

    /// Erdős and Selfridge: the prover can keep the total weight of the lines below 1.
    #[inline(never)] // Its table must stay out of the frames that recurse.
    fn potential(&self, position: &MakerBreaker<C, L>) -> Result<Needs<C>> {
        let mut through = [[0; 64]; C];
        let through = through.as_flattened_mut();
        let (mut total, mut heaviest, mut zone) = (0, 0, Set::NONE);
        for line in position.open.members().filter(|&line| !position.is_redundant(self.board, line))
        {
            let gaps = position.gaps(self.board, line);
            let weight = ONE >> gaps.members().count();
            total += weight;
            zone |= gaps;
            for cell in gaps.members() {
                through[cell] += weight;
                heaviest = u64::max(heaviest, through[cell]);
            }
        }
        self.text.require(total + heaviest < ONE, "the potential is not less than 1")?;
        Ok(Needs { zone, used: Set::NONE })
    }

    fn see_guard(&mut self, position: &MakerBreaker<C, L>) -> Result<Needs<C>> {
        let &Branch::Guard { open, needs } = self.branches.see(self.text)? else {
            return Err(self.text.invalid("`see` names a step, where a guard is needed"));
        };
        if let Some(cell) = (needs.zone - position.empty).first() {
            return Err(self.bad_cell(cell, "is in that branch's zone, but is not empty here"));
        }
        if let Some(cell) = (needs.used - needs.zone - position.prover).first() {
            return Err(self.bad_cell(cell, "is used by that branch, but is not the prover's here"));
        }
        // Only an `else` uses cells, and it has asked the rule: that needs no second check.
        let cells_of = &self.board.cells_of;
        // A line that was open there too contains its own cells.
        for line in (position.open - open).members() {
            let is_within = |there: usize| (cells_of[there] & needs.zone).is_within(cells_of[line]);
            if !open.members().any(is_within) {
                return Err(self.bad_line(line, "is not blocked by that branch"));
            }
        }
        Ok(needs)
    }

    /// Requires that each of `lines` still has a gap.
    pub fn require_unfilled(&self, position: &MakerBreaker<C, L>, lines: Set<L>) -> Result<()> {
        match lines.members().find(|&line| position.gaps(self.board, line).is_empty()) {
            Some(line) => Err(self.bad_line(line, "is filled by the opponent")),
            None => Ok(()),
        }
    }

    /// Refuses the proof for what is wrong with an open line.
    #[cold]
    pub fn bad_line(&self, line: usize, fault: &str) -> Error {
        self.text.invalid(format_args!("the open line {} {fault}", self.board.name(line)))
    }
}
