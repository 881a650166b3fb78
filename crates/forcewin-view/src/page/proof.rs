//! A proof to download. It is kept until it is whole, so that a part is never taken for a proof.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use forcewin::{Answer, Position, ProofError, Question, Reason, Solver};

use super::refusal::Refusal;
use crate::gzip::Packer;
use crate::words::size;

/// A proof may take this many times as long as a search. The page asks for one only once it knows the
/// outcome, but that may have come from a book, and a proof has to search it all.
pub const PROOF_PATIENCE: u32 = 15;

/// A longer proof is packed with gzip.
const LONGEST_PLAIN: usize = 1 << 20;

/// A buffer that refuses to grow beyond its capacity.
struct Capped(Vec<u8>);

/// A proof being written. It stays in `start` while it is short. Then all of it goes to the `packer`.
struct Proof {
    start: Vec<u8>,
    packer: Packer<Capped>,
    is_long: bool,
}

/// The largest file for a proof, in bytes, if the solver has this much `memory`.
pub(super) fn cap(memory: usize) -> usize {
    (memory / 4).clamp(2 << 20, 64 << 20)
}

/// The proof's file. A solver that has just solved the position has the least to do.
pub fn prove(
    solver: &mut Solver,
    position: &Position,
    time: Option<Duration>,
) -> Result<Vec<u8>, Refusal> {
    let question = Question::new().time(time.map(|time| time.saturating_mul(PROOF_PATIENCE)));
    solve_with_proof(solver, position, &question).map(|(_, file)| file)
}

/// The answer to a `question`, and the file of its proof.
pub fn solve_with_proof(
    solver: &mut Solver,
    position: &Position,
    question: &Question,
) -> Result<(Answer, Vec<u8>), Refusal> {
    let (cap, mut file) = (cap(solver.memory_limit()), Vec::new());
    let help = || format!("this command would write it: {}", command(position));
    let stopped = |reason| match reason {
        Reason::Interrupted => Refusal::busy(),
        _ => Refusal::stopped(reason, "the proof was whole").help(help()),
    };
    let too_large =
        || Refusal::too_hard(format!("the proof is larger than {}", size(cap))).help(help());
    // Reserved at once, it is never copied, and only what gets written takes up memory.
    file.try_reserve_exact(cap).map_err(|_| stopped(Reason::Memory))?;
    let packer = Packer::new(Capped(file), true);
    let mut proof = Proof { start: Vec::new(), packer, is_long: false };
    match solver.prove(position, question, &mut proof) {
        Ok(answer) if proof.is_long => {
            Ok((answer, proof.packer.finish().map_err(|_| too_large())?.0))
        }
        Ok(answer) => Ok((answer, proof.start)),
        Err(ProofError::Unproved(answer)) => Err(answer
            .stopped
            .map_or_else(|| Refusal::too_hard("there is no such win, and so no proof"), stopped)),
        Err(_) => Err(too_large()),
    }
}

fn command(position: &Position) -> String {
    let (game, turn) = (position.game(), position.turn());
    let board = if position.stone_count() == 0 { "empty".into() } else { position.to_string() };
    format!("forcewin solve --game {game} --turn {turn} --time none --proof proof.gz {board}")
}

impl Write for Proof {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_long |= self.start.len() + bytes.len() > LONGEST_PLAIN;
        if !self.is_long {
            return self.start.write(bytes);
        }
        self.packer.write_all(&std::mem::take(&mut self.start))?;
        self.packer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > self.0.capacity() {
            return Err(ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
