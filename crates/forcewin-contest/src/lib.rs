//! Boards on which wrong solutions to the contest problem "Find the Winning Move" show themselves.
//!
//! Each known mistake has a model that answers as a program with that mistake would, and random
//! boards are dealt until the model departs from the truth. That looks neither at the clock nor at
//! the solver's node counts, so a seed gives the same boards on every machine.
//!
//! [`test_data`] makes a file of such boards, and [`stress`] tries them on a program. The crate
//! serves the command `forcewin`, and is no public interface.

#![allow(missing_docs)]

mod aim;
pub mod case;
mod lines;
mod mistake;
mod model;
pub mod stress;
pub mod test_data;
mod twin;
