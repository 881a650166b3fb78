//! The answers to the page's requests, whoever carries them. They belong to the page, and change
//! with it.
//!
//! A request is JSON, and most are a [`History`]. An answer is a line of JSON, or a [`Refusal`].

mod edit;
mod history;
mod proof;
mod read;
mod refusal;
mod reply;
mod survey;
mod trace;
mod view;
mod why;

pub use edit::edit;
pub use history::History;
pub use proof::prove;
pub use read::read;
pub use refusal::{Cause, Refusal};
pub use reply::reply;
pub use survey::survey;
pub use trace::trace;
pub use view::view;
pub use why::{why, why_last};
