//! The step `follow`: with gravity, the prover answers each move on top of it.

use crate::error::Result;
use crate::part::Part;
use crate::position::{Position, Side};
use crate::set::Set;

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// `"follow" CELL*`
    pub fn follow(&mut self, position: &Position<C, L>) -> Result<()> {
        let (board, game) = (self.board, self.board.game);
        self.require_following("follow", position)?;
        let ends = self.ends(position)?;

        let above = |cell: usize| (cell..game.cells()).step_by(game.columns).skip(1);
        let out_of_play: Set<C> = ends.members().flat_map(above).collect();
        let in_play = position.empty - out_of_play;
        let is_even = in_play.len().is_multiple_of(2);
        self.text.require(is_even, "the number of cells in play is odd")?;
        let gotten: Set<C> = (in_play - position.playable)
            .members()
            .filter(|&cell| above(cell).filter(|&cell| in_play.has(cell)).count() % 2 == 0)
            .collect();

        let within_reach = board.all_cells - gotten - out_of_play;
        let owned = position.stones(Side::Prover) | gotten;
        let open = board.lines_within(position.live(Side::Opponent), within_reach);
        let is_too_late = |line: usize| self.version >= 2 && self.lies_on(line, owned);
        self.require_stopped("follow", open.members().find(|&line| !is_too_late(line)))?;
        let fills_a_line = !board.lines_within(position.live(Side::Prover), owned).is_empty();
        let is_enough = !self.start.must_win || !ends.is_empty() || fills_a_line;
        self.text.require(is_enough, "`follow` holds, but does not win")
    }

    /// Checks what `follow` and `shadow` both need. `step` names the one in use, for the message.
    pub fn require_following(&mut self, step: &str, position: &Position<C, L>) -> Result<()> {
        let rule = self.board.game.rule;
        let is_sound = rule.may_answer_on_top()
            && rule.every_filled_line_wins()
            && rule.only_a_live_line_wins();
        self.text.require(is_sound, format_args!("`{step}` needs gravity without `exact`"))?;
        self.text.require(!position.is_over(), format_args!("`{step}` follows the end of the game"))
    }

    pub fn require_stopped(&mut self, step: &str, open_line: Option<usize>) -> Result<()> {
        let Some(name) = open_line.map(|line| self.board.name(line)) else { return Ok(()) };
        Err(self.text.invalid(format_args!("`{step}` does not stop the line {name}")))
    }

    /// Whether each cell of the line has one of these `cells` directly below it.
    pub fn lies_on(&self, line: usize, cells: Set<C>) -> bool {
        let below = |cell: usize| cell.checked_sub(self.board.game.columns);
        self.board.cells_of[line].members().all(|cell| below(cell).is_some_and(|it| cells.has(it)))
    }

    /// Reads the ends: threats of the prover, above which nobody will play.
    fn ends(&mut self, position: &Position<C, L>) -> Result<Set<C>> {
        let (board, columns) = (self.board, self.board.game.columns);
        let mut ends = Set::NONE;
        while !self.text.is_at_end() {
            let end = self.text.cell(board.game)?;
            let lines = position.live(Side::Prover) & board.through[end];
            let filled = board.lines_within(lines, position.stones(Side::Prover).with(end));
            let is_gap = position.empty.has(end) && !filled.is_empty();
            self.require_cell(is_gap, end, "is not the one gap of a live line of the prover")?;
            let is_playable = position.playable.has(end);
            self.require_cell(!is_playable, end, "is playable, so it cannot be an end")?;
            let is_first = ends.members().all(|other| other % columns != end % columns);
            self.require_cell(is_first, end, "is a second end in its column")?;
            ends.insert(end);
        }
        Ok(ends)
    }
}
