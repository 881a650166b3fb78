//! The step `follow`: with gravity, the prover answers each move on top of it.

use crate::error::Result;
use crate::part::Part;
use crate::position::{Position, Side};
use crate::set::Set;

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// `"follow" CELL*`
    pub fn follow(&mut self, position: &Position<C, L>) -> Result<()> {
        let (board, game) = (self.board, self.board.game);
        let is_sound = game.rule.may_answer_on_top()
            && game.rule.every_filled_line_wins()
            && game.rule.only_a_live_line_wins();
        self.text.require(is_sound, "`follow` needs gravity without `exact`")?;
        self.text.require(!position.is_over(), "`follow` follows the end of the game")?;
        let ends = self.ends(position)?;

        let above = |cell: usize| (cell..game.cells()).step_by(game.columns).skip(1);
        let out_of_play: Set<C> = ends.members().flat_map(above).collect();
        let in_play = position.empty - out_of_play;
        let is_even = in_play.members().count().is_multiple_of(2);
        self.text.require(is_even, "the number of cells in play is odd")?;
        let gotten: Set<C> = (in_play - position.playable)
            .members()
            .filter(|&cell| above(cell).filter(|&cell| in_play.has(cell)).count() % 2 == 0)
            .collect();

        let within_reach = board.all_cells - gotten - out_of_play;
        if let Some(line) = board.lines_within(position.live(Side::Opponent), within_reach).first()
        {
            let name = board.name(line);
            return Err(self.text.invalid(format_args!("`follow` does not stop the line {name}")));
        }
        let owned = position.stones(Side::Prover) | gotten;
        let fills_a_line = !board.lines_within(position.live(Side::Prover), owned).is_empty();
        let is_enough = !self.start.must_win || !ends.is_empty() || fills_a_line;
        self.text.require(is_enough, "`follow` holds, but does not win")
    }

    /// Reads the ends: threats of the prover, above which nobody will play.
    fn ends(&mut self, position: &Position<C, L>) -> Result<Set<C>> {
        let (board, columns) = (self.board, self.board.game.columns);
        let mut ends = Set::NONE;
        while !self.text.is_at_end() {
            let end = self.text.cell(board.game)?;
            let lines = position.live(Side::Prover) & board.through[end];
            let filled = board.lines_within(lines, position.stones(Side::Prover).with(end));
            if !position.empty.has(end) || filled.is_empty() {
                return Err(self.bad_cell(end, "is not the one gap of a live line of the prover"));
            }
            if position.playable.has(end) {
                return Err(self.bad_cell(end, "is playable, so it cannot be an end"));
            }
            if ends.members().any(|other| other % columns == end % columns) {
                return Err(self.bad_cell(end, "is a second end in its column"));
            }
            ends.insert(end);
        }
        Ok(ends)
    }
}
