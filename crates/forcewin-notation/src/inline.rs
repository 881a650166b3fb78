//! A position that fills one line or one field: a JSON object, or anything that its `board` may be.
//!
//! The objects are forcewin's own, and those of Kaggle's ConnectX.

use std::collections::BTreeMap;
use std::ops::Range;

use forcewin_solver::{Game, Player};
use serde_json::value::RawValue;

use crate::board::{Draft, LAST_MOVES};
use crate::form::Form;
use crate::given::{Given, Stated};
use crate::moves::Played;
use crate::text::{Line, folded};
use crate::{Remedy, Result, Setting, field, heading};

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
        Form::Object => read_object(line, given, draft),
        _ => field::read_as(form, line, given, draft),
    }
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
    let played = match serde_json::from_str::<String>(board.get()) {
        // Escapes move the characters, so an error shows the text without them.
        Ok(text) if board.get().contains('\\') => {
            field::read(Line::whole(line.number, &text.trim().replace('\n', "/")), given, draft)?
        }
        _ => field::read(line.within(object.span("board").unwrap_or_default()), given, draft)?,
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
            return field::game(self.line.within(span)).map(Some);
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
        let side = |span: Range<usize>| {
            heading::side(&folded(&self.line.text[span.clone()]))
                .ok_or_else(|| self.line.reject(span, "is not a side", "give x or o"))
        };
        span.map(side).transpose()
    }
}
