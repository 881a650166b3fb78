//! Positions that go on over several lines without being drawn: arrays, objects and numbered moves.

use std::io::Read;

use forcewin_solver::Game;

use crate::form::Form;
use crate::given::Given;
use crate::lines::{LONGEST_LINE, Lines};
use crate::text::{Line, Passage};
use crate::{ReadError, Result, array, list};

impl<R: Read> Lines<R> {
    /// The current line, and those that it takes to close its brackets.
    pub(super) fn bracketed(&mut self) -> Result<Passage> {
        let (mut passage, mut depth) = (Passage::new(self.line()), depth_of(self.line()));
        // A line that opens just as this one is the next position, and this one was cut off.
        let first = self.line().text.trim_end();
        let rest = first.trim_start_matches(['[', '{']);
        let opening = first[..first.len() - rest.len()].to_owned();
        let has_opening = !opening.is_empty() && !rest.is_empty();
        while depth > 0 && self.advance()? {
            let line = self.line();
            if has_opening && line.text.starts_with(&opening) {
                self.hold();
                break;
            }
            if passage.line().text.len() + line.text.len() > LONGEST_LINE {
                self.close();
                let error =
                    ReadError::new(passage.line().number, "this bracket is not closed within 1 MB");
                return Err(error.with_help("give each position an array or an object of its own"));
            }
            depth += depth_of(line);
            passage.push(line);
        }
        Ok(passage)
    }

    /// The current line, and the lists below it that may be further rows of a board.
    pub(super) fn listed_rows(&mut self, given: Given, is_urgent: bool) -> Passage {
        let mut passage = Passage::new(self.line());
        for _ in 1..given.game().map_or(Game::MAX_SIDE + 1, Game::rows) {
            if (is_urgent && !self.has_more_at_hand()) || !self.look_ahead() {
                break;
            }
            if !(array::opens(self.line()) && array::may_be_row(self.line(), given)) {
                self.hold();
                break;
            }
            passage.push(self.line());
        }
        passage
    }

    /// The current line, and the rest of its numbered game.
    pub(super) fn numbered(&mut self) -> Result<Passage> {
        let (mut passage, mut after_blank) = (Passage::new(self.line()), false);
        while passage.line().text.len() <= LONGEST_LINE && self.advance()? {
            let line = self.line();
            let goes_on = match Form::of(line) {
                Form::Comment => continue,
                Form::Blank => {
                    // Two blank lines end a game that is being typed.
                    if std::mem::replace(&mut after_blank, true) { break } else { continue }
                }
                Form::Numbered => !list::opens_a_game(line),
                Form::Moves | Form::Columns | Form::Digits | Form::Unknown => !after_blank,
                _ => false,
            };
            if !goes_on {
                self.hold();
                break;
            }
            after_blank = false;
            passage.push(line);
        }
        Ok(passage)
    }
}

/// How many more brackets the line opens than it closes, outside strings.
fn depth_of(line: Line) -> isize {
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    for byte in line.text[line.part()].bytes() {
        match (byte, in_string, std::mem::take(&mut is_escaped)) {
            (b'"', _, false) => in_string = !in_string,
            (b'\\', true, false) => is_escaped = true,
            (b'[' | b'{', false, _) => depth += 1,
            (b']' | b'}', false, _) => depth -= 1,
            _ => {}
        }
    }
    depth
}
