//! The answers to the page's requests, for both the server and the worker in the browser. They are
//! no public interface, and change with the page.
//!
//! A request has a [`Route`], and most are a [`History`] in JSON. An answer is a line of JSON, or a
//! [`Refusal`]. A search may publish other lines before it.

mod check;
mod defend;
mod edit;
mod games;
mod history;
mod keys;
mod openings;
mod proof;
mod puzzle;
mod read;
mod refusal;
mod reply;
mod results;
mod review;
mod route;
mod settle;
mod source;
mod study;
mod survey;
#[cfg(test)]
mod tests;
mod trace;
mod view;
mod why;
mod work;

pub use check::{check, judge};
pub use history::History;
pub use proof::{PROOF_PATIENCE, prove, solve_with_proof};
pub use refusal::{Cause, Refusal};
pub use route::Route;
pub use work::{TIME, Work, progress};
