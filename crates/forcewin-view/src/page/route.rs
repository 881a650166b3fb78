//! The kinds of request.

use super::refusal::Refusal;
use super::work::Work;
use super::{
    defend, edit, games, keys, proof, puzzle, read, reply, review, settle, study, survey, trace,
    view, why,
};

#[derive(Clone, Copy)]
pub enum Route {
    /// A request that needs no solver, and is answered at once.
    Plain(fn(&[u8]) -> Result<String, Refusal>),
    /// A search, which is fastest on a solver whose tables are already for this game.
    Search(fn(Work<'_>) -> Result<String, Refusal>),
    /// A request about a file, which is its body, with a query. It needs no solver, but may take long.
    File(fn(&[u8], &str) -> Result<Vec<u8>, Refusal>),
    /// See [`prove`](super::prove).
    Proof,
    /// See [`check`](super::check()).
    Check,
}

impl Route {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "view" => Self::Plain(view::view),
            "keys" => Self::Plain(keys::keys),
            "edit" => Self::Plain(edit::edit),
            "picture" => Self::Plain(view::picture),
            "analyse" => Self::Search(survey::survey),
            "solve" => Self::Search(survey::solve),
            "reply" => Self::Search(reply::reply),
            "why" => Self::Search(why::why),
            "why-last" => Self::Search(why::why_last),
            "trace" => Self::Search(trace::trace),
            "review" => Self::Search(review::review),
            "defend" => Self::Search(defend::defend),
            "refute" => Self::Search(defend::refute),
            "puzzle" => Self::Search(puzzle::puzzle),
            "settle" => Self::Search(settle::settle),
            "read" => Self::File(read::read),
            "games" => Self::File(games::games),
            "study" => Self::File(study::import),
            "library" => Self::File(study::library),
            "proof" => Self::Proof,
            "check" => Self::Check,
            _ => return None,
        })
    }

    /// The largest body that the route accepts. `memory` gives the bytes that one search may use.
    pub fn most_bytes(self, memory: impl FnOnce() -> usize) -> usize {
        match self {
            Self::File(_) => 200 << 20,
            Self::Check => proof::cap(memory()),
            // Several times the keys of all moves on the largest board, or the nodes that a tree shows.
            Self::Plain(_) | Self::Search(_) | Self::Proof => 256 << 10,
        }
    }
}
