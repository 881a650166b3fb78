//! JSON objects with a `board`: forcewin's own, and those of Kaggle's ConnectX.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use super::board::{Draft, LAST_MOVES};
use super::given::{Given, Stated};
use super::moves::Played;
use super::remedy::{Remedy, Setting};
use super::text::{Line, folded};
use super::{ReadError, field, heading};
use forcewin_solver::{Game, Player};

const EXAMPLE: &str = r#"an object looks like {"board": "x../.o./...", "turn": "x"}"#;

/// The members of an object, each with the place of its value.
struct Object<'a> {
    line: Line<'a>,
    members: BTreeMap<String, &'a RawValue>,
}

pub(super) fn read(line: Line, given: Given, draft: &mut Draft) -> Result<Played, ReadError> {
    let object = Object::new(line)?;
    let Some(board) = object.members.get("board") else {
        // The last line of a review holds the last position.
        return match object.span("summary").filter(|span| line.text[span.clone()].starts_with('{'))
        {
            Some(summary) => read(line.within(summary), given, draft),
            None => {
                Err(line.error(line.content(), "this object has no `board`").with_help(EXAMPLE))
            }
        };
    };
    let stated = object.stated()?;
    let played = read_board(&object, board, given.or(stated), draft)?;
    // Some give the side in `turn` as a number, and some count the moves there.
    if let Some(span) = object.span("turn").filter(|_| given.or(stated).stated.turn.is_none())
        && heading::side(&line.text[span.clone()])
            .is_some_and(|side| side != played.position.turn())
    {
        let sides = [Player::X, Player::O].map(|side| Setting::Turn(Some(side)));
        let error = line.reject(span, "might be the side to move or a count of moves");
        return Err(error.with_help(Remedy::new("pass % or %", sides)));
    }
    Ok(played)
}

/// Where the objects of a JSON list are.
pub(super) fn listed(line: Line<'_>) -> Option<Vec<Range<usize>>> {
    let text = &line.text[line.content()];
    text.strip_prefix('[')?.trim_start().strip_prefix('{')?;
    let values: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    let span = |value: &RawValue| offset(line, value)..offset(line, value) + value.get().len();
    values.into_iter().map(|value| value.get().starts_with('{').then(|| span(value))).collect()
}

/// Where a value starts in the line that it was parsed from.
fn offset(line: Line, value: &RawValue) -> usize {
    value.get().as_ptr().addr() - line.text.as_ptr().addr()
}

fn read_board(
    object: &Object,
    board: &RawValue,
    given: Given,
    draft: &mut Draft,
) -> Result<Played, ReadError> {
    let line = object.line;
    match serde_json::from_str::<String>(board.get()) {
        // Escapes move the characters, so an error shows the text without them.
        Ok(text) if board.get().contains('\\') => {
            field::read(Line::whole(line.number, &text.trim().replace('\n', "/")), given, draft)
        }
        _ => field::read(line.within(object.span("board").unwrap_or_default()), given, draft),
    }
}

impl<'a> Object<'a> {
    fn new(line: Line<'a>) -> Result<Self, ReadError> {
        let content = line.content();
        let text = &line.text[content.clone()];
        let members = serde_json::from_str(text).map_err(|error| {
            let above: usize =
                text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
            let at =
                content.start + text.floor_char_boundary(above + error.column().saturating_sub(1));
            let message = error.to_string();
            let cause = message.split(" at line").next().unwrap_or_default();
            line.error(at..at, format!("this is not JSON: {cause}")).with_help(EXAMPLE)
        })?;
        Ok(Self { line, members })
    }

    /// Where a value is, without its quotes. A null is no value.
    fn span(&self, key: &str) -> Option<Range<usize>> {
        let value = self.members.get(key).filter(|value| value.get() != "null")?;
        let start = offset(self.line, value);
        Some(self.line.trim(start..start + value.get().len(), |c| c == '"'))
    }

    fn stated(&self) -> Result<Stated, ReadError> {
        let stated = Stated { game: self.game()?, turn: self.turn()?, ..Stated::default() };
        let Some(span) = self.span("last_moves") else { return Ok(stated) };
        let names = serde_json::from_str::<Vec<&str>>(&self.line.text[span.clone()]).ok();
        names
            .and_then(|names| stated.after(&names))
            .ok_or_else(|| self.line.reject(span, "cannot be the last moves").with_help(LAST_MOVES))
    }

    fn game(&self) -> Result<Option<Game>, ReadError> {
        if let Some(span) = self.span("game") {
            return field::game(self.line.within(span)).map(Some);
        }
        let sizes = ["columns", "rows", "inarow"].map(|key| self.span(key));
        let [Some(columns), Some(rows), Some(k)] = sizes else { return Ok(None) };
        let [columns, rows, k] = [columns, rows, k].map(|span| &self.line.text[span]);
        format!("{columns},{rows},{k},gravity").parse().map(Some).map_err(|error| {
            self.line.error(self.line.content(), format!("{error}")).with_help(EXAMPLE)
        })
    }

    fn turn(&self) -> Result<Option<Player>, ReadError> {
        let is_name = |span: &Range<usize>| self.line.text[span.clone()].parse::<i64>().is_err();
        let span = self.span("turn").filter(is_name).or_else(|| self.span("mark"));
        let side = |span: Range<usize>| {
            heading::side(&folded(&self.line.text[span.clone()]))
                .ok_or_else(|| self.line.reject(span, "is not a side").with_help("give x or o"))
        };
        span.map(side).transpose()
    }
}
