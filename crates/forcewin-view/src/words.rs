//! The wording that all results share.

use std::fmt::{self, Formatter};

use forcewin::internal::Facts;
use forcewin::notation::ReadError;
use forcewin::{Foul, Game, Move, Position, Question, Reason, Threats};

use crate::json::names;

/// Lists are folded so that a line stays within this many characters.
const WIDTH: usize = 80;

/// Lists of moves up to this length are always written out.
const SHORT_LIST: usize = 16;

/// What an [`estimate`] means.
pub const ESTIMATE_KEY: &str =
    "~ marks an estimate of the score, with a draw as a half. It proves nothing.";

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
pub fn way_out(reason: Reason, spell: Spell) -> String {
    match reason {
        Reason::Time => format!("time ran out; raise {}", spell("time", None)),
        Reason::Nodes => format!("the node limit was reached; raise {}", spell("nodes", None)),
        Reason::Memory => "the system refused memory".into(),
        _ => "the search was interrupted".into(),
    }
}

/// `4,4,4 (poj1568), x to move`
pub fn heading(position: &Position) -> String {
    let last = names(position.game(), &position.closing_moves());
    heading_of(&game(position.game()), &position.turn().to_string(), &last)
}

/// A heading from its parts. The `last` moves are those that the board does not show.
pub(crate) fn heading_of(game: &str, turn: &str, last: &[String]) -> String {
    let after = if last.is_empty() { "" } else { " after " };
    format!("{game}, {turn} to move{after}{}", last.join(" "))
}

/// How a finished game has ended, to follow `The game is over: `.
pub fn ending(position: &Position) -> String {
    match (position.final_foul(), position.winner()) {
        (Some((cell, foul)), _) => {
            format!("o has won, as {} is {}", position.game().move_name(cell), a_foul(foul))
        }
        (_, Some(winner)) => format!("{winner} has won"),
        _ if position.closing_moves().is_empty() => "the board is full, and it is a draw".into(),
        _ => "both sides have passed, and it is a draw".into(),
    }
}

/// `a double three`
pub fn a_foul(foul: Foul) -> String {
    format!("{} {foul}", if foul == Foul::Overline { "an" } else { "a" })
}

/// Each of Black's forbidden points with its foul: `h8 (double three)`.
pub fn fouls(position: &Position) -> impl Iterator<Item = String> {
    let game = position.game();
    game.cells().filter_map(move |cell| {
        Some(format!("{} ({})", game.move_name(cell), position.foul(cell)?))
    })
}

/// The kind of moves that a win has to be made of: `continuous fours`.
pub fn threats(threats: Threats) -> &'static str {
    match threats {
        Threats::Fours => "continuous fours",
        Threats::Threes => "fours and threes",
        _ => "fours and threats of continuous fours",
    }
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

/// ` in 3 moves`, counting the winner's, or nothing if that is not known.
pub fn distance(plies: Option<usize>) -> String {
    let moves = plies.map(|plies| counted(plies.div_ceil(2), "move", "moves"));
    moves.map(|moves| format!(" in {moves}")).unwrap_or_default()
}

/// `~31%`. The sign tells it from a result, and so it never says 0% or 100%.
pub fn estimate(chance: f64) -> String {
    format!("~{:.0}%", (100.0 * chance).clamp(1.0, 99.0))
}

/// A game as it is typed, with its name if it has one.
pub fn game(game: Game) -> String {
    game.name().map_or(game.to_string(), |name| format!("{game} ({name})"))
}

/// A move as a sentence names it: `h8`, `a pass`, or with gravity `column 4`.
pub fn move_name(game: Game, mv: Move) -> String {
    let name = game.move_name(mv);
    match mv {
        Move::Pass => format!("a {name}"),
        _ if Facts::of(game).stones_fall => format!("column {name}"),
        _ => name,
    }
}

/// A column's label: its letter, or with gravity its number.
pub(crate) fn column_name(game: Game, column: usize) -> String {
    match Facts::of(game).stones_fall {
        true => (column + 1).to_string(),
        false => char::from(b'a' + column as u8).to_string(),
    }
}

/// Writes `16 KB` or `2 MB`.
pub fn size(bytes: usize) -> String {
    match bytes >> 20 {
        0 => format!("{} KB", bytes >> 10),
        megabytes => format!("{megabytes} MB"),
    }
}

/// Writes `# label a, b, c`, folded, or nothing if there are no items.
pub(crate) fn list(
    f: &mut Formatter<'_>,
    label: &str,
    items: impl Iterator<Item = String>,
) -> fmt::Result {
    let mut items = items.peekable();
    let mut line = format!("# {label}");
    while let Some(item) = items.next() {
        if line.len() + " ,".len() + item.len() > WIDTH {
            writeln!(f, "{line}")?;
            line = "#  ".into();
        }
        line.extend([" ", &item]);
        match items.peek() {
            Some(_) => line.push(','),
            None => writeln!(f, "{line}")?,
        }
    }
    Ok(())
}

/// Like [`list`] for `these` moves. If a long list holds most of the moves, the `others` are named.
pub(crate) fn list_of_moves(
    f: &mut Formatter<'_>,
    (game, label): (Game, &str),
    these: &[Move],
    others: &[Move],
) -> fmt::Result {
    let name = |&mv: &Move| move_name(game, mv);
    match others.len() {
        rest if these.len() <= SHORT_LIST.max(rest) => list(f, label, these.iter().map(name)),
        0 => writeln!(f, "# {label} every move"),
        1..=SHORT_LIST => list(f, &format!("{label} every move but"), others.iter().map(name)),
        _ => writeln!(f, "# {label} the {} moves that are not named", these.len()),
    }
}

/// What narrows the win that a question asks for, such as ` by fours within 9 plies`.
pub(crate) fn narrowing(question: &Question) -> String {
    let means = question.threats.map(|kind| format!(" by {}", threats(kind))).unwrap_or_default();
    let phrase = |plies| format!(" within {}", counted(plies, "ply", "plies"));
    format!("{means}{}", question.within.map(phrase).unwrap_or_default())
}
