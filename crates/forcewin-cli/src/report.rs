//! Messages on standard error, and the wording that commands share.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use forcewin::notation::ReadError;
use forcewin::{Cell, Game};

/// Writes a message, in colour where that is welcome.
pub fn print(message: &str) {
    // With standard error gone, there is nobody left to tell.
    let _ = anstream::stderr().lock().write_all(message.as_bytes());
}

/// An error that has no place in any input.
pub fn error(cause: &str, help: Option<&str>) -> String {
    render(Group::with_title(Level::ERROR.primary_title(plain(cause))), help)
}

/// An error on a line of the input called `source`.
pub fn error_at(cause: &str, source: &str, line: usize, help: Option<&str>) -> String {
    let group = Group::with_title(Level::ERROR.primary_title(plain(cause)));
    render(group.element(Origin::path(source).line(line)), help)
}

/// A warning on one line.
pub fn warning(text: &str) -> String {
    render(Group::with_title(Level::WARNING.primary_title(plain(text))), None)
}

/// An error that shows its place in the input called `source`.
pub fn read_error(source: &str, error: &ReadError) -> String {
    let group = Group::with_title(Level::ERROR.primary_title(plain(&error.to_string())));
    let line = error.line();
    let (Some((text, span)), Some(column)) = (error.excerpt(), error.column()) else {
        return render(group.element(Origin::path(source).line(line)), error.help());
    };
    // The renderer counts the column within the excerpt, which may have lost its beginning.
    let counted = text[..span.start].chars().count() + 1;
    let [wrong, right] = [counted, column].map(|column| format!("{source}:{line}:{column}"));
    let snippet = Snippet::source(text).path(source).line_start(line);
    let group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
    render(group, error.help()).replacen(&wrong, &right, 1)
}

fn render(group: Group<'_>, help: Option<&str>) -> String {
    let group = group.elements(help.map(|help| Level::HELP.message(plain(help))));
    Renderer::styled().render(&[group]) + "\n"
}

/// What the system said, without its error number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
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
    indicatif::HumanCount(number).to_string()
}

/// Writes `1 move` or `2 moves`.
pub fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number as u64), if number == 1 { one } else { many })
}

/// A game as `--game` takes it, with its name if it has one.
pub fn game(game: Game) -> String {
    name_of(game).map_or(game.to_string(), |name| format!("{game} ({name})"))
}

fn name_of(game: Game) -> Option<&'static str> {
    match game {
        Game::TICTACTOE => Some("tictactoe"),
        Game::POJ1568 => Some("poj1568"),
        Game::CONNECT4 => Some("connect4"),
        Game::GOMOKU => Some("gomoku"),
        Game::GOMOKU_STANDARD => Some("gomoku-standard"),
        _ => None,
    }
}

/// A move as a sentence names it: `h8`, or with gravity `column 4`.
pub fn move_name(game: Game, cell: Cell) -> String {
    let name = game.move_name(cell);
    if game.has_gravity() { format!("column {name}") } else { name }
}
