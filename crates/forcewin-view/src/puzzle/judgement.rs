//! The verdict on a setter's own puzzle, for people and for programs.

use forcewin::{Move, Position};
use forcewin_analysis::puzzles::{Claim, Fault, Judgement, Task};
use itertools::Itertools;
use serde::Serialize;

use super::JsonPuzzle;
use crate::json::{Board, to_line};
use crate::words::{self, counted};

/// What has been found of the puzzle on one `line` of a file.
pub struct Report<'a> {
    pub line: usize,
    pub position: &'a Position,
    pub claim: &'a Claim,
    /// Or what kept it from being judged.
    pub judgement: Result<&'a Judgement, String>,
}

#[derive(Serialize)]
struct Judged {
    line: usize,
    #[serde(flatten)]
    position: Board,
    sound: Option<bool>,
    faults: Vec<String>,
    puzzle: Option<JsonPuzzle>,
}

impl Report<'_> {
    pub fn text(&self) -> String {
        let (line, judgement @ Judgement { puzzle, faults, .. }) = match &self.judgement {
            Ok(judgement) => (self.line, judgement),
            Err(cause) => return format!("Line {}: not judged: {cause}.\n", self.line),
        };
        let verdict = match (judgement.is_sound(), &faults[..]) {
            (Some(true), _) => "sound".into(),
            (None, []) => "not settled: the defence is the only one, but may lose too".into(),
            (None, _) => format!("not settled: {}", self.faults().join("; ")),
            _ => format!("faulty: {}", self.faults().join("; ")),
        };
        let truth = puzzle.iter().map(|puzzle| {
            let task = match puzzle.task {
                Task::Win => format!("wins in {}", counted(puzzle.moves, "move", "moves")),
                _ => "has one defence".into(),
            };
            let (mover, grade) = (self.position.turn(), puzzle.difficulty);
            format!("# {mover} {task}. Difficulty: {grade} of 5\n{}", super::solution(puzzle))
        });
        format!("Line {line}: {verdict}.\n{}", String::from_iter(truth).replace("# ", "  "))
    }

    pub fn json(&self) -> String {
        let judgement = self.judgement.as_ref().ok();
        to_line(&Judged {
            line: self.line,
            position: self.position.into(),
            sound: judgement.and_then(|it| it.is_sound()),
            faults: self.faults(),
            puzzle: judgement.and_then(|it| it.puzzle.as_ref()).map(JsonPuzzle::new),
        })
    }

    fn faults(&self) -> Vec<String> {
        self.judgement.iter().flat_map(|it| &it.faults).map(|fault| self.worded(fault)).collect()
    }

    fn worded(&self, fault: &Fault) -> String {
        let (game, mover) = (self.position.game(), self.position.turn());
        let named = |moves: &[Move]| moves.iter().map(|&mv| words::move_name(game, mv)).join(", ");
        let claimed =
            self.claim.moves.map(|moves| format!(" in {}", counted(moves, "move", "moves")));
        match (fault, self.claim.task) {
            (Fault::Over, _) => "the game is over".into(),
            (Fault::NoSolution, Task::Win) => {
                format!("{mover} has no forced win{}", claimed.unwrap_or_default())
            }
            (Fault::NoSolution, _) => "every move loses".into(),
            (&Fault::OtherLength(moves), _) => {
                format!("the win takes {}", counted(moves, "move", "moves"))
            }
            (Fault::Wrong(moves), _) => format!("it is not solved by {}", named(moves)),
            (Fault::Further(moves), _) => format!("it is also solved by {}", named(moves)),
            (Fault::SeveralDefences(moves), _) => format!("each of {} holds", named(moves)),
            (Fault::Unrefuted(moves), _) => {
                format!("no loss was found after any of {}", named(moves))
            }
            _ => "there is only one legal move".into(),
        }
    }
}
