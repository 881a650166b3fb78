//! A proof to download. It is kept until it is whole, so that a part is never taken for a proof.

use std::io::{self, ErrorKind, Write};

use forcewin::{Position, ProofError, Question, Reason};
use tokio::sync::OwnedSemaphorePermit;

use super::lanes::Search;
use super::refusal::Refusal;
use super::upload::size;

/// The cap on the size of a proof follows `--memory`, between these two.
const LEAST_CAP: usize = 2 << 20;
const MOST_CAP: usize = 64 << 20;

/// The text of a proof, which takes no more than it has room for.
pub struct Proof {
    text: Vec<u8>,
    cap: usize,
    /// Held until the text has been sent.
    _permit: OwnedSemaphorePermit,
}

pub fn prove(
    position: &Position,
    search: Search<'_>,
    permit: OwnedSemaphorePermit,
) -> Result<Proof, Refusal> {
    let cap = (search.resources.share() / 4).clamp(LEAST_CAP, MOST_CAP);
    let mut proof = Proof { text: Vec::new(), cap, _permit: permit };
    let stopped = |reason| Refusal::stopped(reason, "the proof was whole");
    // Reserved at once, it is never copied, and only what gets written takes up memory.
    proof.text.try_reserve_exact(cap).map_err(|_| stopped(Reason::Memory))?;
    let question = Question::new().time(search.resources.time);
    let refusal = match search.solver.prove(position, &question, &mut proof) {
        Ok(_) => return Ok(proof),
        Err(ProofError::Unproved(answer)) => stopped(answer.stopped.unwrap_or(Reason::Time)),
        Err(_) => Refusal::too_hard(format!("the proof is larger than {}", size(cap))),
    };
    Err(refusal.help(format!("this command would write it: {}", command(position))))
}

fn command(position: &Position) -> String {
    let (game, turn) = (position.game(), position.turn());
    let is_empty = game.cells().all(|cell| position.stone(cell).is_none());
    let board = if is_empty { "empty".into() } else { position.to_string() };
    format!("forcewin solve --game {game} --turn {turn} --time none --proof proof.gz {board}")
}

impl Write for Proof {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.text.len() + bytes.len() > self.cap {
            return Err(ErrorKind::FileTooLarge.into());
        }
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl AsRef<[u8]> for Proof {
    fn as_ref(&self) -> &[u8] {
        &self.text
    }
}
