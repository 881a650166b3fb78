//! The step `shadow`: with gravity, the prover answers each move on top of it, whatever the parity.

use crate::error::Result;
use crate::part::Part;
use crate::position::{Position, Side};
use crate::set::Set;

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// `"shadow"`
    pub fn shadow(&mut self, position: &Position<C, L>) -> Result<()> {
        let (board, game) = (self.board, self.board.game);
        self.require_following("shadow", position)?;
        self.text.require(!self.start.must_win, "`shadow` is allowed only in a `holds` part")?;

        let upwards = |cell: usize| (cell..game.cells()).step_by(game.columns);
        let (odd, even): (Vec<usize>, _) =
            position.playable.members().partition(|&cell| upwards(cell).count() % 2 == 1);
        let kept = match odd.len() {
            1 => odd,
            count if count % 2 == 0 => even,
            _ => Vec::new(),
        };
        let gotten: Set<C> =
            kept.into_iter().flat_map(|cell| upwards(cell).skip(1).step_by(2)).collect();
        let mut out_of_reach = gotten;
        for line in position.live(Side::Prover).members() {
            let gaps = board.cells_of[line] & position.empty;
            if let (1, Some(threat)) = (gaps.len(), gaps.first()) {
                let barred = if gotten.has(threat) { game.rows } else { 1 };
                out_of_reach |= upwards(threat).skip(1).take(barred).collect();
            }
        }

        let is_stopped = |line: usize| {
            let gaps = board.cells_of[line] & position.empty;
            gaps.members().any(|gap| upwards(gap).nth(1).is_some_and(|above| gaps.has(above)))
                || self.lies_on(line, board.all_cells - position.stones(Side::Opponent))
        };
        let open =
            board.lines_within(position.live(Side::Opponent), board.all_cells - out_of_reach);
        self.require_stopped("shadow", open.members().find(|&line| !is_stopped(line)))
    }
}
