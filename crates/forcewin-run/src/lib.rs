//! Long runs, for forcewin's own front ends. It is no public interface.
//!
//! A [`Run`] keeps a tree of sub-positions, whose leaves are [`Job`]s for any solver on any machine.
//! What the jobs have found goes into a journal, from which the tree is built again after a stop.
//! The hard positions of the finished tree are an [`Outline`], and filling that gives the proof.
//!
//! | File | Job |
//! |---|---|
//! | `job.rs` | One search, what it has found, and both as text. |
//! | `appraise.rs` | What each move of a split is likely to cost, by the tree search for play. |
//! | `via.rs` | The positions through which a user wants it to go. |
//! | `tree.rs` | What the findings add up to. |
//! | `select.rs` | Which job comes next. |
//! | `progress.rs`, `forecast.rs` | How far it has got, and how much work is likely to be left. |
//! | `folder.rs`, `journal.rs` | A work folder, and the file in it that keeps the findings. |
//! | `run.rs`, `team.rs` | A tree with its journal, and the threads that work on it. |
//! | `outline.rs`, `head.rs` | Outlines, and the head that they share with proofs. |
//! | `extract.rs` | From a settled tree to its outline. |
//! | `fill.rs` | From an outline to the parts of its proof. |
//! | `book.rs` | From an outline to a book of wins. |
//! | `part_store.rs` | Those parts in a work folder. |
//! | `prove.rs` | The whole proof of a settled run. |
//! | `verify.rs`, `watch.rs` | Handing a proof or a filled outline to the checker. |

#![doc(hidden)]

mod appraise;
mod book;
mod error;
mod extract;
mod fill;
mod folder;
mod forecast;
mod head;
mod job;
mod journal;
mod limits;
mod outline;
mod part_store;
mod progress;
mod prove;
mod run;
mod select;
mod team;
mod tree;
mod verify;
mod via;
mod watch;

use error::Result;
pub use error::{Error, Refusal};
pub use folder::FOLDER_FILES;
pub use forecast::Forecast;
pub use job::{Job, Report};
pub use journal::Journal;
pub use limits::Limits;
pub use outline::{Choice, Outline};
pub use progress::Progress;
pub use run::Run;
pub use verify::{Check, is_outline};
pub use via::Via;
