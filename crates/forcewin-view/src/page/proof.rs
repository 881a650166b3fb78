//! A proof to download. It is kept until it is whole, so that a part is never taken for a proof.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use forcewin::{Position, ProofError, Question, Reason, Solver};

use super::refusal::Refusal;
use crate::words::size;

/// The cap on the size of a proof follows the solver's memory, between these two.
const LEAST_CAP: usize = 2 << 20;
const MOST_CAP: usize = 64 << 20;

/// The text of a proof, which takes no more than it has room for.
struct Proof {
    text: Vec<u8>,
    cap: usize,
}

pub fn prove(
    solver: &mut Solver,
    position: &Position,
    time: Option<Duration>,
) -> Result<Vec<u8>, Refusal> {
    let cap = (solver.memory_limit() / 4).clamp(LEAST_CAP, MOST_CAP);
    let mut proof = Proof { text: Vec::new(), cap };
    let stopped = |reason| Refusal::stopped(reason, "the proof was whole");
    // Reserved at once, it is never copied, and only what gets written takes up memory.
    proof.text.try_reserve_exact(cap).map_err(|_| stopped(Reason::Memory))?;
    match solver.prove(position, &Question::new().time(time), &mut proof) {
        Ok(_) => Ok(proof.text),
        Err(ProofError::Unproved(answer)) => Err(stopped(answer.stopped.unwrap_or(Reason::Time))),
        Err(_) => Err(Refusal::too_hard(format!("the proof is larger than {}", size(cap)))),
    }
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
