//! A position that fills one line or one field, in any notation but that of a JSON object.

use super::board::Draft;
use super::form::{FORMS, Form};
use super::given::Given;
use super::moves::{self, Played};
use super::text::Line;
use super::{ReadError, array, link};
use forcewin_solver::Game;

pub(super) fn read(line: Line, given: Given, draft: &mut Draft) -> Result<Played, ReadError> {
    read_as(Form::of(line), line, given, draft)
}

pub(super) fn read_as(
    form: Form,
    line: Line,
    given: Given,
    draft: &mut Draft,
) -> Result<Played, ReadError> {
    match form {
        // A board of one row has no slash.
        Form::Board | Form::Row => {
            draft.read_board(line, given)?;
            draft.position().map(Played::new)
        }
        Form::Array => array::read(line, given, draft),
        Form::Empty => moves::empty(line, given),
        Form::Link => link::read(line, given),
        Form::Moves | Form::Numbered | Form::Columns | Form::Numbers | Form::Digits => {
            moves::play(line, given)
        }
        _ if line.content().is_empty() => {
            Err(line.error(line.content(), "there is no position here").with_help(FORMS))
        }
        _ => Err(line.reject(line.content(), "is not a position").with_help(FORMS)),
    }
}

/// The game that a field names.
pub(super) fn game(field: Line) -> Result<Game, ReadError> {
    field.text[field.content()].parse().map_err(|error| {
        field.error(field.content(), format!("{error}")).with_help("correct it, or leave it out")
    })
}
