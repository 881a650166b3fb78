//! Lists in brackets whose items are whole positions, and not the moves or the rows of one.

use std::ops::Range;

use crate::array::{self, List};
use crate::board::Draft;
use crate::given::Given;
use crate::text::Line;
use crate::{Result, inline, list};

/// The items of a list, each with the number of its line, if they are positions.
///
/// # Errors
///
/// If only some items hold several moves, as they might then be one game too.
pub(super) fn listed(
    line: Line,
    given: Given,
    draft: &mut Draft,
) -> Result<Option<Vec<(usize, String)>>> {
    let spans = match inline::listed_objects(line) {
        None => spans(line, given, draft)?,
        objects => objects,
    };
    let (mut number, mut counted) = (line.number, 0);
    let item = |span: Range<usize>| {
        number += line.text[counted..span.start].matches('\n').count();
        counted = span.start;
        (number, line.text[span].to_owned())
    };
    Ok(spans.map(|spans| spans.into_iter().map(item).collect()))
}

fn spans(line: Line, given: Given, draft: &mut Draft) -> Result<Option<Vec<Range<usize>>>> {
    let Ok(lists) = array::lists(line) else { return Ok(None) };
    let (spans, is_flat) = match &lists[..] {
        [List { items, depth: 1, .. }] => {
            (Vec::from_iter(items.iter().map(|it| it.span.clone())), true)
        }
        // Pairs of numbers are more likely the coordinates of moves than games of two columns.
        lists if lists.iter().all(List::is_a_pair_of_numbers) => return Ok(None),
        lists if lists.iter().all(|list| list.depth == 2 && !list.is_of_cells()) => {
            (Vec::from_iter(lists.iter().map(|list| list.span.clone())), false)
        }
        _ => return Ok(None),
    };
    let mut extent = |span: &Range<usize>| Extent::of(line.within(span.clone()), given, draft);
    let extents = Vec::from_iter(spans.iter().map(&mut extent));
    let Some(whole) = extents.iter().position(|&it| it == Extent::Position) else {
        return Ok(None);
    };
    if array::is_a_board(line, given, draft) {
        return Ok(None);
    } else if is_flat && extents.contains(&Extent::OneMove) {
        let predicate = "might be a game of its own, or part of one game";
        let help = "give one game as a list of single moves, and each of several as a line";
        return Err(line.reject(spans[whole].clone(), predicate, help));
    }
    Ok(Some(spans))
}

/// What an item of a list, or a field of a table, holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// A board, or several moves.
    Position,
    /// It may as well be a number or a name.
    OneMove,
    Nothing,
}

impl Extent {
    /// Cells' names and a board of letters count even if they cannot be read without a game.
    pub fn of(field: Line, given: Given, draft: &mut Draft) -> Self {
        let by_moves = |moves| if moves == 1 { Self::OneMove } else { Self::Position };
        let is_board = field.has('/') && field.chars().all(|c| "xo./".contains(c));
        if list::is_cell_names(field) {
            return by_moves(list::items(field).take(2).count());
        } else if is_board {
            return Self::Position;
        }
        match inline::read(field, given, draft) {
            // One row of signs is a dash for a missing value, or the row of a board.
            Ok(played) if played.position.game().rows() == 1 && played.moves.is_empty() => {
                Self::Nothing
            }
            Ok(played) => by_moves(played.moves.len()),
            Err(_) => Self::Nothing,
        }
    }
}
