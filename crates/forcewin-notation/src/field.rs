//! A position that fills one line or one field, in any notation but that of a JSON object.

use forcewin_solver::Game;

use crate::board::Draft;
use crate::form::{FORMS, Form, no_position};
use crate::given::Given;
use crate::moves::{self, Played};
use crate::text::Line;
use crate::{Result, array, link};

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
