//! The moves in a link to a solver or a game site. Nothing is fetched.

use std::ops::Range;

use crate::Result;
use crate::given::Given;
use crate::moves::{self, Played};
use crate::text::Line;

/// What stands before the moves.
const OPENINGS: [&str; 3] = ["pos=", "g=gm+", "#/"];

/// Where the moves are, if the line is a link that holds some.
pub(super) fn moves(line: Line) -> Option<Range<usize>> {
    let content = line.content();
    let text = &line.text[content.clone()];
    let opens_a_part = |&(at, opening): &(usize, &str)| {
        at == 0 || opening.starts_with('#') || text[..at].ends_with(['?', '&', '#', '/'])
    };
    let (at, opening) =
        OPENINGS.into_iter().find_map(|opening| text.match_indices(opening).find(opens_a_part))?;
    let start = at + opening.len();
    let end = start + text[start..].find(['&', '#', '?', '>', ')']).unwrap_or(text.len() - start);
    (!text.contains(char::is_whitespace)).then_some(content.start + start..content.start + end)
}

pub(super) fn read(line: Line, given: Given) -> Result<Played> {
    let part = moves(line).expect("the line is a link");
    // Blanks of the same length keep every move in its place.
    let mut text = line.text[..part.start].to_owned();
    let gaps = ["+", "/", "%20", "%2C", "%2c"].into_iter();
    text += &gaps.fold(line.text[part.clone()].to_owned(), |moves, gap| {
        moves.replace(gap, &" ".repeat(gap.len()))
    });
    text += &line.text[part.end..];
    moves::play_unscored(Line::whole(line.number, &text).within(part), given)
}
