//! The grounds of a verdict in Renju: what a zone must take in, so that the verdict stands.

use crate::fouls::{Point, Verdict};
use crate::rule::Colour;
use crate::set::Set;
use crate::zone::Zone;

/// The black stones that make a line strong.
const STRONG: usize = 3;

impl<const C: usize, const L: usize> Point<'_, C, L> {
    /// Puts the grounds of the point's verdict in a zone of the `winner`.
    pub fn add_grounds(self, winner: Colour, zone: &mut Zone<C>) {
        let is_foul = self.verdict() == Verdict::Foul;
        match winner {
            Colour::White => self.limit_black_stones(is_foul, zone),
            Colour::Black => zone.put(1, self.closed_to_white(is_foul)),
        }
        let is_doubtful = self.verdict_at_sight().is_none();
        if is_doubtful {
            // Good sequels keep real threes real, and foul ones keep false threes false.
            let needed = if is_foul { Verdict::Good } else { Verdict::Foul };
            for sequel in self.sequels().filter(|sequel| sequel.verdict() == needed) {
                sequel.add_grounds(winner, zone);
            }
        }
    }

    /// Extra black stones leave the strong clear lines as they are. They fill no other line of a
    /// foul, and make no other line of a good point strong.
    fn limit_black_stones(self, is_foul: bool, zone: &mut Zone<C>) {
        let too_many = if is_foul { 5 } else { STRONG };
        for line in self.lines().filter(|&line| self.is_clear(line)) {
            let cells = self.board.cells_of[line];
            match self.black_stones(line).len() {
                STRONG.. => zone.put(1, cells | self.board.flanks_of[line]),
                stones => zone.put(too_many - stones, cells - Set::NONE.with(self.cell)),
            }
        }
    }

    /// The cells on which White may neither gain nor lose a stone. A foul keeps its shapes while
    /// their lines stay clear, and any other point gains none while its blocked lines stay blocked.
    fn closed_to_white(self, is_foul: bool) -> Set<C> {
        let strong = self.lines().filter(|&line| self.black_stones(line).len() >= STRONG);
        if is_foul {
            return self.board.cells_on(strong.filter(|&line| self.is_clear(line)).collect());
        }
        match (Self { white: Set::NONE, ..self }).verdict_at_sight() {
            Some(Verdict::Wins | Verdict::Good) => Set::NONE,
            Some(Verdict::Foul) | None => self.board.cells_on(strong.collect()) & self.white,
        }
    }
}
