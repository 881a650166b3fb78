//! With gravity, a row under the board that gives each column's result.

use std::fmt;

use forcewin::{MoveAnswer, Outcome, Position, Reason};
use itertools::Itertools;

use crate::diagram::Layout;

/// The letters in the order of their key, with what each says of a column.
const KEY: [(char, &str); 5] =
    [('W', "wins"), ('D', "draws"), ('L', "loses"), ('-', "has no such win"), ('?', "is unknown")];

pub fn write(f: &mut fmt::Formatter<'_>, position: &Position, moves: &[MoveAnswer]) -> fmt::Result {
    let mut letters = vec![' '; position.game().columns()];
    for rated in moves {
        if let Some(cell) = rated.cell.cell() {
            letters[cell.column] = letter(rated.proved);
        }
    }

    let Layout { margin, gap, pitch } = Layout::of(position.game());
    let row: String = letters.iter().map(|letter| format!("{letter:>pitch$}")).collect();
    writeln!(f, "{:margin$}{gap}{}", "#", row.trim_end())?;

    let used = KEY.iter().filter(|(letter, _)| letters.contains(letter));
    let key = used.map(|(letter, meaning)| format!("{letter} {meaning}")).join(", ");
    writeln!(f, "# For {}, a column marked {key}.", position.turn())
}

fn letter(outcome: Outcome) -> char {
    match outcome {
        Outcome::Win => 'W',
        Outcome::Draw => 'D',
        Outcome::Loss => 'L',
        Outcome::Unknown(Reason::NoSuchWin) => '-',
        Outcome::Unknown(_) => '?',
    }
}
