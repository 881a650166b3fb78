//! What a file of puzzles says of each position: in comments, or in the keys of a line of JSON.
//!
//! A task stands above its position or on its line, and a solution on its line or below it.

use std::iter::Peekable;
use std::vec::IntoIter;

use forcewin::notation::Entry;
use forcewin_analysis::puzzles::{Claim, Task};
use serde::Deserialize;

/// The keys that `generate --json` writes of a claim.
#[derive(Deserialize)]
struct Keys {
    task: Option<String>,
    plies: Option<usize>,
    #[serde(default)]
    solutions: Vec<Named>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

/// The lines of a file that are still to come, each with its number.
pub struct Claims(Peekable<IntoIter<(usize, String)>>);

impl Claims {
    pub fn new(text: &str) -> Self {
        let lines = text.lines().flat_map(|line| line.split('\r')).map(str::to_lowercase);
        Self(Vec::from_iter((1..).zip(lines)).into_iter().peekable())
    }

    /// Passes over what is said of a position on this `line` that could not be read.
    pub fn skip_to(&mut self, line: usize) {
        while self.0.next_if(|(number, _)| *number <= line).is_some() {}
    }

    /// What is said of an `entry`, beyond the `usual`. The `next` entry starts on that line.
    ///
    /// # Errors
    ///
    /// A line with an answer that is no legal move, and the cause.
    pub fn of(
        &mut self,
        entry: &Entry,
        next: usize,
        usual: &Claim,
    ) -> Result<Claim, (usize, String)> {
        let (mut claim, mut answers) = (usual.clone(), Vec::new());
        let is_its_own = |(number, line): &(usize, String)| {
            *number <= entry.line || (*number < next && task(line).is_none())
        };
        while let Some((number, line)) = self.0.next_if(is_its_own) {
            let said = match serde_json::from_str::<Keys>(&line) {
                Ok(Keys { task, plies, solutions }) if number == entry.line => {
                    answers.extend(solutions.into_iter().map(|it| (number, it.name)));
                    let wins = plies.map(|plies| (Task::Win, Some(plies.div_ceil(2))));
                    task.filter(|task| task == "defend").map(|_| (Task::Defend, None)).or(wins)
                }
                _ => task(&line),
            };
            (claim.task, claim.moves) = said.unwrap_or((claim.task, claim.moves));
            answers
                .extend(solutions(&line).filter(|_| number >= entry.line).map(|it| (number, it)));
        }
        for (number, name) in answers {
            let unfit =
                |cause| (number, format!("the answer `{name:.20}` cannot be played: {cause}"));
            claim.solutions.push(entry.position.move_named(&name).map_err(unfit)?);
        }
        Ok(claim)
    }
}

/// The task in `x wins in 3 moves`, `Black to win in 3` or `Find the only defence`.
fn task(line: &str) -> Option<(Task, Option<usize>)> {
    let words = Vec::from_iter(words(line));
    words.windows(3).find_map(|words| match *words {
        ["win" | "wins", "in", moves] => {
            Some((Task::Win, Some(moves.parse().ok().filter(|&it| it > 0)?)))
        }
        [_, "only", "defence" | "defense"] | ["only", "defence" | "defense", _] => {
            Some((Task::Defend, None))
        }
        _ => None,
    })
}

/// The names of the moves after `Solution:` or `Answer:`.
fn solutions(line: &str) -> impl Iterator<Item = String> {
    let labels = ["solution:", "solutions:", "answer:", "answers:"];
    let list = labels.iter().find_map(|label| line.split_once(label)).map_or("", |(_, list)| list);
    let is_a_name = |word: &&str| !["column", "a", "or", "and"].contains(word);
    words(list).filter(is_a_name).map(String::from)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
