//! The shortcuts that the search takes, each with the reason that it is sound.

pub(crate) mod commuting;
pub(crate) mod dominance;
pub(crate) mod follow_up;
pub(crate) mod fours;
pub(crate) mod like;
pub(crate) mod pairing;
pub(crate) mod potential;
pub(crate) mod shadow;
pub(crate) mod taming;
pub(crate) mod threats;
pub(crate) mod twins;
