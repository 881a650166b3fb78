//! The rules of play, and the facts about them on which the steps of a proof rest.
//!
//! A step, a shorter key or a symmetry is allowed only by a fact that holds, never by one that
//! fails. Each match names every rule, so a new rule does not compile until it has an answer for
//! each fact, and `false` is always a sound answer.

/// What sets a game apart, besides its numbers.
#[derive(Clone, Copy)]
pub enum Rule {
    Plain,
    Gravity,
    Exact,
    GravityExact,
    Renju,
}

/// Black is x and White is o. Only Renju treats them differently.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    Black,
    White,
}

impl Colour {
    pub fn other(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }

    pub fn mark(self) -> &'static str {
        if self == Self::Black { "x" } else { "o" }
    }
}

/// Where a stone can rest.
#[derive(Clone, Copy)]
pub enum Placement {
    AnyEmptyCell,
    LowestInColumn,
}

/// What a run of more than K stones does.
#[derive(Clone, Copy)]
pub enum Overline {
    Wins,
    SpoilsItsLines,
}

/// Which of his stones the opponent may lose, without harm to the prover's win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Losable {
    All,
    OutsideZ1,
    None,
}

/// How the game is played.
impl Rule {
    pub fn placement(self) -> Placement {
        match self {
            Self::Plain | Self::Exact | Self::Renju => Placement::AnyEmptyCell,
            Self::Gravity | Self::GravityExact => Placement::LowestInColumn,
        }
    }

    pub fn overline(self, colour: Colour) -> Overline {
        match (self, colour) {
            (Self::Plain | Self::Gravity, _) | (Self::Renju, Colour::White) => Overline::Wins,
            (Self::Exact | Self::GravityExact, _) | (Self::Renju, Colour::Black) => {
                Overline::SpoilsItsLines
            }
        }
    }

    pub fn has_fouls(self, colour: Colour) -> bool {
        match self {
            Self::Renju => colour == Colour::Black,
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact => false,
        }
    }

    /// Either side may pass, and two passes in a row draw.
    pub fn has_passes(self) -> bool {
        match self {
            Self::Renju => true,
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact => false,
        }
    }
}

/// What a proof may rely on. A fact that names no colour must hold for both.
impl Rule {
    /// A side wins only by filling a line that is live for it, and no line comes back to life.
    pub fn only_a_live_line_wins(self) -> bool {
        match self {
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact | Self::Renju => true,
        }
    }

    /// A move that wins is still legal, and still wins, after a stone of the other side elsewhere.
    pub fn a_stone_blocks_only_its_cell(self) -> bool {
        match self {
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact | Self::Renju => true,
        }
    }

    /// A stone makes no move on another cell legal or illegal, except by a foul, whose grounds a
    /// zone takes in.
    pub fn has_zones(self) -> bool {
        match self {
            Self::Plain | Self::Exact | Self::Renju => true,
            Self::Gravity | Self::GravityExact => false,
        }
    }

    /// To take a stone away may revive a line that it spoiled, or make or lift a foul.
    pub fn losable_stones(self, opponent: Colour) -> Losable {
        match (self, opponent) {
            (Self::Plain, _) => Losable::All,
            (Self::Renju, Colour::White) => Losable::OutsideZ1,
            (Self::Gravity | Self::Exact | Self::GravityExact, _)
            | (Self::Renju, Colour::Black) => Losable::None,
        }
    }

    /// Every empty cell is a legal move, whatever else is on the board.
    pub fn may_take_any_cell(self, colour: Colour) -> bool {
        match self {
            Self::Plain | Self::Exact => true,
            Self::Renju => colour == Colour::White,
            Self::Gravity | Self::GravityExact => false,
        }
    }

    /// The legal moves are just the lowest empty cells of the columns, so that a move can be
    /// answered on top of it.
    pub fn may_answer_on_top(self) -> bool {
        match self {
            Self::Gravity | Self::GravityExact => true,
            Self::Plain | Self::Exact | Self::Renju => false,
        }
    }

    /// Any K stones of one side in a line win, so a stone matters only to the lines through it.
    pub fn every_filled_line_wins(self) -> bool {
        match self {
            Self::Plain | Self::Gravity => true,
            Self::Exact | Self::GravityExact | Self::Renju => false,
        }
    }

    /// A side can ignore an extra stone of its own, and play anywhere when its strategy calls for
    /// that cell. With gravity the stone would open the cell above it, and with `exact` it might
    /// spoil a line.
    pub fn an_extra_stone_never_hurts(self) -> bool {
        match self {
            Self::Plain => true,
            Self::Gravity | Self::Exact | Self::GravityExact | Self::Renju => false,
        }
    }

    /// Which moves are legal depends only on which cells are empty, not on whose the others are.
    pub fn empty_cells_decide_the_moves(self) -> bool {
        match self {
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact => true,
            Self::Renju => false,
        }
    }

    /// Swapping left and right keeps the legal moves and the wins.
    pub fn has_mirror_symmetry(self) -> bool {
        match self {
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact | Self::Renju => true,
        }
    }

    /// Every way to turn or mirror the board onto itself keeps the legal moves and the wins.
    pub fn has_every_symmetry(self) -> bool {
        match self {
            Self::Plain | Self::Exact | Self::Renju => true,
            Self::Gravity | Self::GravityExact => false,
        }
    }
}
