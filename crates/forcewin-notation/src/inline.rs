//! A position that fills one line or one field: a JSON object, or anything that its `board` may be.

use super::board::Draft;
use super::form::Form;
use super::given::Given;
use super::moves::Played;
use super::text::Line;
use super::{ReadError, field, object};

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
        Form::Object => object::read(line, given, draft),
        _ => field::read_as(form, line, given, draft),
    }
}
