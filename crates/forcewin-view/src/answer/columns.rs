//! With gravity, a row under the board that gives each column's result.

use std::fmt;

use forcewin::{MoveAnswer, Outcome, Position, Reason};

use crate::diagram::Layout;

/// The letters in the order of their key, with what each says of a column.
const KEY: [(char, &str); 5] =
    [('W', "wins"), ('D', "draws"), ('L', "loses"), ('-', "has no such win"), ('?', "is unknown")];

pub struct ColumnResults<'a> {
    pub position: &'a Position,
    pub moves: &'a [MoveAnswer],
}

impl fmt::Display for ColumnResults<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.position.game();
        let mut letters = vec![' '; game.columns()];
        for rated in self.moves {
            rated
                .cell
                .cell()
                .into_iter()
                .for_each(|cell| letters[cell.column] = letter(rated.proved));
        }

        let Layout { margin, gap, pitch } = Layout::of(game);
        let row: String = letters.iter().map(|letter| format!("{letter:>pitch$}")).collect();
        writeln!(f, "{:margin$}{gap}{}", "#", row.trim_end())?;

        let used = KEY.iter().filter(|(letter, _)| letters.contains(letter));
        let key: Vec<_> = used.map(|(letter, meaning)| format!("{letter} {meaning}")).collect();
        writeln!(f, "# For {}, a column marked {}.", self.position.turn(), key.join(", "))
    }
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
