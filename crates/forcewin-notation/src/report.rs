//! The board at the top of an explanation, which is drawn with its next moves and with notes.

use std::io::Read;

use crate::Result;
use crate::alphabet::{Mark, Token};
use crate::board::Draft;
use crate::given::Given;
use crate::lines::Lines;
use crate::text::Line;

/// Whether the line opens the verdict that stands between an explanation's heading and its board.
pub(super) fn is_verdict(line: Line) -> bool {
    let text = line.written();
    let of_a_side = text.strip_prefix(['x', 'o']).is_some_and(|rest| {
        [" wins ", " loses", " draws "].iter().any(|verb| rest.starts_with(verb))
    });
    let openings = ["The game is over", "It is a draw", "The outcome "];
    let is_general = openings.iter().any(|opening| text.starts_with(opening));
    (of_a_side || is_general) && text.contains('.')
}

/// Reads the board whose top row is the current line.
pub(super) fn read_board<R: Read>(
    lines: &mut Lines<R>,
    given: Given,
    draft: &mut Draft,
) -> Result<()> {
    let game = given.game().expect("the heading names a game");
    draft.start(given, game.rows());
    let mut capitals = 0;
    loop {
        let line = lines.line();
        let words = line.words(line.content()).skip(1).take(game.columns());
        let cells = Vec::from_iter(words.map(|span| {
            let mark = match &line.text[span.clone()] {
                // Capitals have been played since the position, and the rest mark empty cells.
                "X" | "O" | "!" | "+" => Mark::BLANK,
                word if word.parse::<u8>().is_ok() => Mark::BLANK,
                word => Mark::of_word(word),
            };
            capitals += usize::from(matches!(&line.text[span.clone()], "X" | "O"));
            Token { mark, span }
        }));
        if capitals > 2 {
            let cause = "in an explanation, capitals are the one or two latest moves";
            let help = "write the stones in small letters, or take out the verdict above the board";
            return Err(line.fault(cause, help));
        }
        draft.push_row(line, cells.into_iter(), line.content().end)?;
        if draft.height() == game.rows() || !lines.advance()? {
            return Ok(());
        }
    }
}
