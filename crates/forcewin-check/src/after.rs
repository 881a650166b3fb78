//! The last moves of a game of Renju, which its board does not show.

use crate::board::Board;
use crate::error::Result;
use crate::fouls::{Point, Verdict};
use crate::game::Game;
use crate::position::{Position, Side};
use crate::rule::Colour;
use crate::set::Set;
use crate::text::Text;

/// What follows `after` in the head's `turn` line.
#[derive(Clone, Copy)]
pub enum After {
    Pass,
    TwoPasses,
    Foul(usize),
}

impl After {
    /// `["after" ("pass" ["pass"] | CELL)]`
    pub fn read(text: &mut Text, game: Game) -> Result<Option<Self>> {
        if !(game.rule.has_passes() && text.take("after")) {
            return Ok(None);
        }
        Ok(Some(if !text.take("pass") {
            Self::Foul(text.cell(game)?)
        } else if text.take("pass") {
            Self::TwoPasses
        } else {
            Self::Pass
        }))
    }

    pub fn names(self, game: Game) -> Vec<String> {
        match self {
            Self::Pass => vec!["pass".into()],
            Self::TwoPasses => vec!["pass".into(); 2],
            Self::Foul(cell) => vec![game.name(cell)],
        }
    }

    /// Why these moves cannot have come last, if they cannot.
    pub fn fault<const C: usize, const L: usize>(
        self,
        board: &Board<C, L>,
        [black, white]: [Set<C>; 2],
        mover: Colour,
    ) -> Option<&'static str> {
        let is_won = |black| {
            let position = Position::new(board, Colour::Black, [black, white]);
            position.has_won(Side::Prover) || position.has_won(Side::Opponent)
        };
        let foul = if let Self::Foul(cell) = self { Set::NONE.with(cell) } else { Set::NONE };
        // Without the foul too, as it may have made an overline of a five.
        if is_won(black) || is_won(black - foul) {
            return Some("`after` needs a board on which nobody has won");
        }
        let cell = foul.first()?;
        if mover != Colour::Black {
            Some("after a foul the turn must be x's")
        } else if !black.has(cell) {
            Some("`after` names a cell without a black stone")
        } else if Point::new(board, [black, white], cell).verdict() != Verdict::Foul {
            Some("`after` names a stone that is no foul")
        } else {
            None
        }
    }

    /// Adds what these moves have done to a position that has their stones already.
    pub fn apply<const C: usize, const L: usize>(self, position: &mut Position<C, L>) {
        match self {
            Self::Pass => position.pass(),
            Self::TwoPasses => (0..2).for_each(|_| position.pass()),
            Self::Foul(_) => position.award_to(Colour::White),
        }
    }
}
