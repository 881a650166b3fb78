//! The step `tame`: a pairing for Black in Renju, none of whose answers can be a foul.

use crate::error::Result;
use crate::maker_breaker::MakerBreaker;
use crate::part::Part;
use crate::position::{Position, Side};
use crate::set::Set;

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// `"tame" PAIR*`
    pub fn tame(&mut self, position: &Position<C, L>) -> Result<()> {
        let (board, rule) = (self.board, self.board.game.rule);
        let is_sound =
            rule.has_fouls(self.start.prover) && rule.has_passes() && rule.only_a_live_line_wins();
        self.text.require(is_sound, "`tame` needs Renju, and Black as the prover")?;
        self.text.require(!self.start.must_win, "`tame` is allowed only in a `holds` part")?;
        self.text.require(!position.is_over(), "`tame` follows the end of the game")?;

        let [black, white] = position.stones;
        let mut rest = MakerBreaker { prover: black, empty: position.empty, open: board.all_lines };
        let paired = self.pairs(&mut rest)?;
        self.text.require(self.text.is_at_end(), "expected a pair of cells of the board")?;
        if let Some(line) = (rest.open & position.live(Side::Opponent)).first() {
            let cause = format!("the live line {} contains no pair", board.name(line));
            return Err(self.text.invalid(cause));
        }

        let reachable = black | paired;
        let clear = rest.open - board.lines_through(white);
        let wild = clear.members().filter(|&line| (board.cells_of[line] & reachable).len() >= 3);
        self.require_apart(wild.collect(), paired, reachable)
    }

    /// Requires that no two of the wild lines could make a foul together.
    fn require_apart(&self, wild: Set<L>, paired: Set<C>, reachable: Set<C>) -> Result<()> {
        let board = self.board;
        for line in wild.members() {
            for other in wild.members().filter(|&other| other > line) {
                let [first, second] = [line, other].map(|line| board.cells_of[line]);
                let fault = if (first & second).len() == 4 {
                    (first | second).is_within(reachable).then(|| "have six reachable cells".into())
                } else {
                    let shared = (first & second & paired).first();
                    shared.map(|cell| format!("share the paired cell {}", board.game.name(cell)))
                };
                if let Some(fault) = fault {
                    let [line, other] = [line, other].map(|line| board.name(line));
                    let cause = format!("the wild lines {line} and {other} {fault}");
                    return Err(self.text.invalid(cause));
                }
            }
        }
        Ok(())
    }
}
