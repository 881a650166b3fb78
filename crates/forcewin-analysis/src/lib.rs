//! What the solver [`forcewin`] can say beyond an outcome, as data.
//!
//! | Module | Question |
//! |---|---|
//! | [`advice`] | Which moves are best, or look best where nothing is proved? |
//! | [`explain`] | Why does this position, or this move, win, draw or lose? |
//! | [`defend`] | What does the opponent threaten, and which moves stop it? |
//! | [`review`] | Which forced wins were found, missed and given away in this game? |
//! | [`puzzles`] | In which positions does x win in exactly so many moves, or have one defence? Is this puzzle sound? |
//! | [`sample`] | What are some positions that play can reach? |
//!
//! ```
//! use forcewin::{Game, Outcome, Solver};
//! use forcewin_analysis::explain::{Request, explain};
//! use forcewin_analysis::puzzles::Puzzles;
//!
//! let mut solver = Solver::new();
//! let puzzle = Puzzles::new(Game::CONNECT4, 2).find(&mut solver)?;
//! let explanation = explain(&mut solver, &puzzle.position, &Request::new())?;
//! assert_eq!((explanation.outcome, explanation.plies()), (Outcome::Win, Some(3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What is hidden from this manual serves forcewin's own front ends. It is no public interface.

pub mod advice;
#[doc(hidden)]
pub mod deal;
pub mod defend;
pub mod explain;
#[doc(hidden)]
pub mod extent;
#[doc(hidden)]
pub mod extras;
#[doc(hidden)]
pub mod lines;
mod metered;
#[doc(hidden)]
pub mod natural;
#[doc(hidden)]
pub mod order;
#[doc(hidden)]
pub mod play;
pub mod puzzles;
#[doc(hidden)]
pub mod random;
pub mod review;
pub mod sample;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod trace;
#[doc(hidden)]
pub mod tree;
#[doc(hidden)]
pub mod variations;
