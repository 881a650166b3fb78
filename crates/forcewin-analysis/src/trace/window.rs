//! The values of the textbook search, and alpha and beta.

pub type Value = i8;

pub const WIN: Value = 1;
pub const DRAW: Value = 0;
pub const LOSS: Value = -1;

/// Max is already sure of `alpha` by some earlier move, and min of `beta`. So only the values between
/// them can still change anybody's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    pub const WIDEST: Self = Self { alpha: LOSS, beta: WIN };

    /// The least and the most that a position is really worth, if a search in this window gave
    /// `value`. At the window's edge or beyond, the search has stopped short and knows only a bound.
    pub fn bounds(self, value: Value) -> (Value, Value) {
        (if value > self.alpha { value } else { LOSS }, if value < self.beta { value } else { WIN })
    }
}
