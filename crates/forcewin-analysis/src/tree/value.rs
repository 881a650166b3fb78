//! What a position or a move is worth to one side.

/// An estimate from -1 for a loss to 1 for a win. Where the tree leaves no doubt it lies beyond
/// those, and the further the sooner the game ends.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Value(pub f32);

impl Value {
    pub const WON: Self = Self(1000.0);
    pub const LOST: Self = Self(-1000.0);
    /// A win that a search has proved, of some length.
    pub const WON_LATE: Self = Self(500.0);
    pub const LOST_LATE: Self = Self(-500.0);
    pub const EVEN: Self = Self(0.0);

    /// The estimate for the logarithm of some odds.
    pub fn of_odds(odds: f32) -> Self {
        Self(1.0 - 2.0 / (1.0 + libm::expf(odds)))
    }

    pub fn is_won(self) -> bool {
        self.0 > 2.0
    }

    pub fn is_lost(self) -> bool {
        self.0 < -2.0
    }

    pub fn is_settled(self) -> bool {
        self.0.abs() > 2.0
    }

    /// What this position is worth to the side whose move has led to it.
    pub fn a_move_earlier(self) -> Self {
        Self(if self.is_settled() { self.0.signum() - self.0 } else { -self.0 })
    }

    /// How far apart the values of moves lie around this one: less near a certain win or loss.
    pub fn spread(self) -> f32 {
        (0.16 + (1.0 - self.0 * self.0).max(0.0)).sqrt()
    }

    /// The chance to win, with a draw as half a win.
    pub fn chance(self) -> f32 {
        self.0.clamp(-1.0, 1.0).midpoint(1.0)
    }
}
