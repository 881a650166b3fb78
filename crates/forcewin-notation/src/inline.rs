//! A position that fills one line or one field: a JSON object, or anything that its `board` may be.
//!
//! The objects are forcewin's own, and those of Kaggle's ConnectX.

use std::collections::BTreeMap;
use std::ops::Range;

use forcewin_solver::{Game, Player};
use serde_json::value::RawValue;

use crate::board::{Draft, LAST_MOVES};
use crate::form::{FORMS, Form, no_position};
use crate::given::{Given, Stated};
use crate::moves::{self, Played};
use crate::text::{Line, folded};
use crate::{Remedy, Result, Setting, array, heading, link};

const EXAMPLE: &str = r#"an object looks like {"board": "x../.o./...", "turn": "x"}"#;

/// The members of an object, each with the place of its value.
struct Object<'a> {
    line: Line<'a>,
    members: BTreeMap<String, &'a RawValue>,
}

pub(super) fn read(line: Line, given: Given, draft: &mut Draft) -> Result<Played> {
    read_as(Form::of(line), line, given, draft)
}

pub(super) fn read_as(form: Form, line: Line, given: Given, draft: &mut Draft) -> Result<Played> {
    match form {
        // A board of one row has no slash.
        Form::Board | Form::Row => {
            draft.read_board(line, given)?;
            draft.position().map(Played::new)
        }
        Form::Object => read_object(line, given, draft),
        Form::Array => array::read(line, given, draft),
        Form::Empty => moves::empty(line, given),
        Form::Link => link::read(line, given),
        Form::Moves | Form::Numbered | Form::Columns | Form::Numbers | Form::Digits => {
            moves::play(line, given)
        }
        _ if line.content().is_empty() => Err(line.fault("there is no position here", FORMS)),
        _ => Err(no_position(line)),
    }
}

/// The game that a field names.
pub(super) fn game(field: Line) -> Result<Game> {
    let game = field.written().parse::<Game>();
    game.map_err(|error| field.fault(error.to_string(), "correct it, or leave it out"))
}

/// The side that the `span` of a line names.
pub(super) fn side(line: Line, span: Range<usize>) -> Result<Player> {
    let side = heading::side(&folded(&line.text[span.clone()]));
    side.ok_or_else(|| line.reject(span, "is not a side", "give x or o"))
}

fn read_object(line: Line, given: Given, draft: &mut Draft) -> Result<Played> {
    let object = Object::new(line)?;
    let Some(board) = object.members.get("board") else {
        // The last line of a review holds the last position.
        let summary = object.span("summary").filter(|it| line.text[it.clone()].starts_with('{'));
        let summary = summary.ok_or_else(|| line.fault("this object has no `board`", EXAMPLE))?;
        return read_object(line.within(summary), given, draft);
    };
    let given = given.or(object.stated()?);
    // Escapes move the characters, so an error shows the text without them.
    let text =
        serde_json::from_str::<String>(board.get()).ok().filter(|_| board.get().contains('\\'));
    let unescaped = text.map(|text| text.trim().replace('\n', "/"));
    let board = match &unescaped {
        Some(text) => Line::whole(line.number, text),
        None => line.within(object.span("board").unwrap_or_default()),
    };
    let played = match Form::of(board) {
        Form::Object => return Err(no_position(board)),
        form => read_as(form, board, given, draft)?,
    };
    // Some give the side in `turn` as a number, and some count the moves there.
    if let Some(span) = object.span("turn").filter(|_| given.stated.turn.is_none())
        && heading::side(&line.text[span.clone()])
            .is_some_and(|side| side != played.position.turn())
    {
        let help = Remedy::new("pass % or %", Setting::EITHER_TURN);
        return Err(line.reject(span, "might be the side to move or a count of moves", help));
    }
    Ok(played)
}

/// Where the objects of a JSON list are.
pub(super) fn listed_objects(line: Line<'_>) -> Option<Vec<Range<usize>>> {
    let text = line.written();
    text.strip_prefix('[')?.trim_start().strip_prefix('{')?;
    let values: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    let span = |value: &RawValue| offset(line, value)..offset(line, value) + value.get().len();
    values.into_iter().map(|value| value.get().starts_with('{').then(|| span(value))).collect()
}

/// Where a value starts in the line that it was parsed from.
fn offset(line: Line, value: &RawValue) -> usize {
    value.get().as_ptr().addr() - line.text.as_ptr().addr()
}

impl<'a> Object<'a> {
    fn new(line: Line<'a>) -> Result<Self> {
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

    fn stated(&self) -> Result<Stated> {
        let stated = Stated { game: self.game()?, turn: self.turn()?, ..Stated::default() };
        let Some(span) = self.span("last_moves") else { return Ok(stated) };
        let names = serde_json::from_str::<Vec<&str>>(&self.line.text[span.clone()]).ok();
        let stated = names.and_then(|names| stated.after(&names));
        stated.ok_or_else(|| self.line.reject(span, "cannot be the last moves", LAST_MOVES))
    }

    fn game(&self) -> Result<Option<Game>> {
        if let Some(span) = self.span("game") {
            return game(self.line.within(span)).map(Some);
        }
        let sizes = ["columns", "rows", "inarow"].map(|key| self.span(key));
        let [Some(columns), Some(rows), Some(k)] = sizes else { return Ok(None) };
        let [columns, rows, k] = [columns, rows, k].map(|span| &self.line.text[span]);
        let game = format!("{columns},{rows},{k},gravity").parse::<Game>();
        game.map(Some).map_err(|error| self.line.fault(error.to_string(), EXAMPLE))
    }

    fn turn(&self) -> Result<Option<Player>> {
        let is_name = |span: &Range<usize>| self.line.text[span.clone()].parse::<i64>().is_err();
        let span = self.span("turn").filter(is_name).or_else(|| self.span("mark"));
        span.map(|span| side(self.line, span)).transpose()
    }
}
