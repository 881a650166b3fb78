//! Questions to `lean/Test/Oracle.lean`, which runs once for each thread.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

struct Oracle {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Oracle {
    fn start() -> Self {
        let program = super::program("oracle").expect("`scripts/test lean` sets FORCEWIN_LEAN");
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self { child, answers }
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        // This closes its input, at whose end it stops.
        let _ = self.child.wait();
    }
}

/// The fields of the answer to a question about this text.
pub fn ask(kind: &str, text: &[u8]) -> Vec<String> {
    thread_local!(static ORACLE: RefCell<Oracle> = RefCell::new(Oracle::start()));
    ORACLE.with_borrow_mut(|Oracle { child, answers }| {
        let question = [format!("{kind} {}\n", text.len()).as_bytes(), text].concat();
        child.stdin.as_mut().unwrap().write_all(&question).unwrap();
        let answer = answers.lines().next().expect("the oracle has stopped").unwrap();
        answer.split('\t').map(String::from).collect()
    })
}

/// The answer for each position, given as its board and its turn.
pub fn ask_about(kind: &str, game: &str, positions: &[(String, String)]) -> Vec<String> {
    let head = |(board, turn): &(String, String)| crate::proof_2(game, board, turn, "draw", "");
    let answers = ask(kind, positions.iter().map(head).collect::<String>().as_bytes());
    assert_eq!(answers.len(), positions.len());
    answers
}
