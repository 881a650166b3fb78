//! The wording that all results share.

use forcewin::notation::ReadError;
use forcewin::{Cell, Game, Position, Reason};

/// How a front end writes an option, given its name and perhaps a value: `--time none`, `time=None`.
pub type Spell = fn(&str, Option<&str>) -> String;

/// The ways out of an error, if it has any.
pub fn remedies(error: &ReadError, spell: Spell) -> Option<String> {
    let clauses = error.remedies().iter().map(|remedy| {
        remedy.worded(|setting| {
            let (name, value) = setting.parts();
            spell(name, value.as_deref())
        })
    });
    clauses.reduce(|earlier, clause| format!("{earlier}; {clause}"))
}

/// What stopped the work, and the way out.
pub fn advice(reason: Reason, spell: Spell) -> String {
    match reason {
        Reason::Time => format!("time ran out; raise {}", spell("time", None)),
        Reason::Nodes => format!("the node limit was reached; raise {}", spell("nodes", None)),
        Reason::Memory => "the system refused memory".into(),
        _ => "the search was interrupted".into(),
    }
}

/// `4,4,4 (poj1568), x to move`
pub fn heading(position: &Position) -> String {
    format!("{}, {} to move", game(position.game()), position.turn())
}

/// Spells out the characters that would steer a terminal or reorder the text around them.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(
            c,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        );
        if c.is_control() || reorders {
            plain.extend(c.escape_default());
        } else {
            plain.push(c);
        }
    }
    plain
}

/// Writes 1234567 as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Writes `1 move` or `2 moves`.
pub fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number as u64), if number == 1 { one } else { many })
}

/// A game as it is typed, with its name if it has one.
pub fn game(game: Game) -> String {
    game.name().map_or(game.to_string(), |name| format!("{game} ({name})"))
}

/// A move as a sentence names it: `h8`, or with gravity `column 4`.
pub fn move_name(game: Game, cell: Cell) -> String {
    let name = game.move_name(cell);
    if game.has_gravity() { format!("column {name}") } else { name }
}

/// Writes `16 KB` or `2 MB`.
pub fn size(bytes: usize) -> String {
    match bytes >> 20 {
        0 => format!("{} KB", bytes >> 10),
        megabytes => format!("{megabytes} MB"),
    }
}
