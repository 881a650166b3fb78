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

/// How the game is played.
impl Rule {
    pub fn placement(self) -> Placement {
        match self {
            Self::Plain | Self::Exact => Placement::AnyEmptyCell,
            Self::Gravity | Self::GravityExact => Placement::LowestInColumn,
        }
    }

    pub fn overline(self) -> Overline {
        match self {
            Self::Plain | Self::Gravity => Overline::Wins,
            Self::Exact | Self::GravityExact => Overline::SpoilsItsLines,
        }
    }
}

/// What a proof may rely on. Each fact must hold for both sides.
impl Rule {
    /// A side wins only by filling a line that is live for it, and no line comes back to life.
    pub fn only_a_live_line_wins(self) -> bool {
        match self {
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact => true,
        }
    }

    /// A stone takes nothing from the other side but its cell and the lines through it: that side's
    /// other moves stay legal, and those that won still win.
    pub fn a_stone_blocks_only_its_cell(self) -> bool {
        match self {
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact => true,
        }
    }

    /// Every empty cell is a legal move, whatever else is on the board.
    pub fn may_take_any_cell(self) -> bool {
        match self {
            Self::Plain | Self::Exact => true,
            Self::Gravity | Self::GravityExact => false,
        }
    }

    /// The legal moves are just the lowest empty cells of the columns, so that a move can be
    /// answered on top of it.
    pub fn may_answer_on_top(self) -> bool {
        match self {
            Self::Gravity | Self::GravityExact => true,
            Self::Plain | Self::Exact => false,
        }
    }

    /// Any K stones of one side in a line win, so a stone matters only to the lines through it.
    pub fn every_filled_line_wins(self) -> bool {
        match self {
            Self::Plain | Self::Gravity => true,
            Self::Exact | Self::GravityExact => false,
        }
    }

    /// A side can ignore an extra stone of its own, and play anywhere when its strategy calls for
    /// that cell. With gravity the stone would open the cell above it, and with `exact` it might
    /// spoil a line.
    pub fn an_extra_stone_never_hurts(self) -> bool {
        match self {
            Self::Plain => true,
            Self::Gravity | Self::Exact | Self::GravityExact => false,
        }
    }

    /// Which moves are legal depends only on which cells are empty, not on whose the others are.
    pub fn empty_cells_decide_the_moves(self) -> bool {
        match self {
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact => true,
        }
    }

    /// Swapping left and right keeps the legal moves and the wins.
    pub fn has_mirror_symmetry(self) -> bool {
        match self {
            Self::Plain | Self::Gravity | Self::Exact | Self::GravityExact => true,
        }
    }

    /// Every way to turn or mirror the board onto itself keeps the legal moves and the wins.
    pub fn has_every_symmetry(self) -> bool {
        match self {
            Self::Plain | Self::Exact => true,
            Self::Gravity | Self::GravityExact => false,
        }
    }
}
