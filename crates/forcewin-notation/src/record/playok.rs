//! The text in which PlayOK saves a game of Gomoku.
//!
//! ```text
//! [Black "one"]
//! [GameType "61,15"]                       the kind of game, and the size
//!
//! 1. d11 e13 2. e14 white 3. -- d10 1-0    `white`, `black` and `--` are the opening's swap
//! ```

use std::io::Read;

use forcewin_solver::Outcome;

use super::transcript::{Transcript, named_cell};
use super::{LONGEST_RECORD, cut_off, too_long};
use crate::form::tag;
use crate::lines::{Break, Lines};
use crate::list::CELL_NAME;
use crate::text::{Line, folded};
use crate::{ReadError, Result};

const GOMOKU: &str = "61";
const TAG: &str = r#"PlayOK's Gomoku has a tag such as [GameType "61,15"] above its moves"#;
const NUMBER: &str = "the pairs of moves are numbered from 1, so one is missing or left over here";
const RESULT: &str = "the result ends a game";

/// Reads the game whose first tag is the current line.
pub fn read<R: Read>(lines: &mut Lines<R>) -> Result<Transcript> {
    let first = lines.line().number;
    let mut game = Moves { transcript: Transcript::new(first), words: 0 };
    let (mut size, mut length) = (None, 0);
    loop {
        let is_unfinished = lines.ending()? == Break::None;
        let line = lines.line();
        length += line.text.len() + 1;
        let has_ended = match tag(line) {
            _ if length > LONGEST_RECORD => {
                let error = too_long(line.number);
                lines.close();
                return Err(error);
            }
            Some(_) if game.words > 0 => {
                lines.hold();
                break;
            }
            Some((name, value)) => {
                size =
                    name.eq_ignore_ascii_case("GameType").then(|| self::size(line, value)).or(size);
                false
            }
            None => game.add(line, size.clone().and_then(Result::ok).unwrap_or(0)),
        };
        if is_unfinished && !has_ended {
            return Err(cut_off(lines.line().number, "it ends before its result"));
        } else if has_ended || !lines.advance().inspect_err(|_| lines.close())? {
            break;
        }
    }
    let lack = || ReadError::new(first, "these tags do not say what the game is").with_help(TAG);
    let size = size.ok_or_else(lack)??;
    game.transcript.heading.size = Some((first, (size, size)));
    game.transcript.heading.rule = Some((first, "exact".into()));
    Ok(game.transcript)
}

fn size(line: Line, value: &str) -> Result<usize> {
    let mut fields = value.split(',').map(str::trim);
    let size =
        fields.next().filter(|&kind| kind == GOMOKU).and_then(|_| fields.next()?.parse().ok());
    size.ok_or_else(|| line.fault("this is no game of Gomoku", TAG))
}

struct Moves {
    transcript: Transcript,
    /// The moves so far, with the words of the swap. Each number stands before two.
    words: usize,
}

impl Moves {
    /// Takes down a line of moves on a board of so many `rows`, and says whether it has the result.
    fn add(&mut self, line: Line, rows: usize) -> bool {
        let mut has_ended = false;
        for word in folded(line.written()).split_whitespace() {
            let (number, name) =
                word.rsplit_once('.').map_or((None, word), |(it, rest)| (Some(it), rest));
            let is_in_order = |number: &str| {
                number.parse() == Ok(self.words / 2 + 1) && self.words.is_multiple_of(2)
            };
            let mv = match name {
                _ if has_ended => Some(Err(RESULT)),
                _ if !number.is_none_or(is_in_order) => Some(Err(NUMBER)),
                "" => continue,
                "1-0" | "0-1" | "1/2-1/2" | "*" => {
                    has_ended = true;
                    let results =
                        [("1-0", Outcome::Win), ("0-1", Outcome::Loss), ("1/2-1/2", Outcome::Draw)];
                    self.transcript.result = results.iter().find(|it| it.0 == name).map(|it| it.1);
                    continue;
                }
                "white" | "black" | "--" => None,
                _ => Some(named_cell(name, rows).ok_or(CELL_NAME)),
            };
            self.words += 1;
            if let Some(mv) = mv {
                self.transcript.add_move(line.number, word, mv);
            }
        }
        has_ended
    }
}
