//! Finding the line on which the next position starts, past all that stands between positions.

use std::io::Read;

use crate::diagram::is_dashes;
use crate::form::{Form, coordinates, find_sgf, no_position};
use crate::given::{Given, Stated};
use crate::lines::Lines;
use crate::table::{SAMPLED_ROWS, Table};
use crate::text::{Line, Passage};
use crate::{Naming, ReadError, Result, heading, report};

/// The most lines of words that can count as a title.
const LONGEST_TITLE: usize = 40;

/// What lies directly above the next line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Above {
    /// A diagram, whose coordinates or frame may follow, and its width if it could be read.
    Diagram(Option<usize>),
    /// A diagram with blank lines between its rows, which may have some before its footer too.
    Spaced(Option<usize>),
    /// Rows of a diagram that was refused for its height.
    Surplus,
    /// An SGF game, which may end within a line.
    Sgf,
    /// Words of a report, up to the end of their paragraph.
    Words,
    #[default]
    Other,
}

/// What the lines between positions have said.
#[derive(Default)]
pub(super) struct Context {
    pub above: Above,
    /// Whether a position has been met, after which words are no title.
    pub has_begun: bool,
    /// What holds for the next position.
    pub stated: Stated,
    /// Whether the next position is the board of an explanation.
    pub is_explained: bool,
    pub table: Option<Table>,
    pub warnings: Vec<ReadError>,
    /// How the diagram that has just been read names its cells.
    pub naming: Option<Naming>,
    /// Whether the latest heading opened an explanation, a trace or a review.
    in_report: bool,
}

/// The lines of words before the first position.
struct Titles {
    first: Passage,
    count: usize,
    /// Whether a heading, a header or a side to move has shown that they are meant as titles.
    are_sure: bool,
}

impl Context {
    /// Moves to the first line of the next position, or to just before it if it opens an SGF game.
    pub fn find<R: Read>(&mut self, lines: &mut Lines<R>, given: Given) -> Result<Option<Form>> {
        let mut titles = None::<Titles>;
        while let Some(form) = self.next(lines)? {
            if form == Form::Prose && self.take_as_header(lines, given)? {
                titles = None;
                continue;
            } else if form == Form::Gap && titles.is_some() && is_above_words(lines) {
                continue;
            }
            let (line, above) = (lines.line(), std::mem::take(&mut self.above));
            match (above, form) {
                (_, Form::Sgf | Form::Psq | Form::Tag) => return Ok(Some(form)),
                (_, Form::Heading) => {
                    self.stated = heading::read(line).unwrap_or_default();
                    (self.in_report, self.is_explained) = (!line.content().is_empty(), false);
                    titles = None;
                }
                (Above::Spaced(_), Form::Blank) => self.above = above,
                (_, Form::Blank) => {}
                (Above::Spaced(width), _)
                    if is_footer(line, form, width) && !may_be_row(line, form) =>
                {
                    self.above = above
                }
                // A spreadsheet writes `#N/A` for a value that it lacks.
                (_, Form::Comment)
                    if self.table.as_ref().is_some_and(|table| table.has_failed_row(line)) =>
                {
                    return Err(no_position(Line::whole(line.number, line.text)));
                }
                (_, Form::Comment) | (Above::Words, _) => self.above = above,
                (Above::Surplus, Form::Row | Form::Gap | Form::Ruled | Form::Digits) => {
                    self.above = above
                }
                (Above::Diagram(width), _) if is_footer(line, form, width) => self.above = above,
                (Above::Surplus, _) if is_footer(line, form, None) => {}
                (_, Form::Prose) if self.in_report && self.stated.game.is_some() => {
                    self.is_explained |= report::is_verdict(line);
                }
                (_, Form::Unknown) if self.is_explained => {}
                (_, Form::Prose) if self.in_report => self.above = Above::Words,
                (_, Form::Prose) if let Some(table) = Table::named(line) => {
                    self.table = Some(table);
                    titles = None;
                }
                _ if self.table.as_ref().is_some_and(|it| it.is_refused() && it.has_row(line)) => {}
                (_, Form::Gap | Form::Ruled | Form::Row)
                    if self.table.as_ref().is_some_and(|table| table.has_row(line))
                        && (form == Form::Ruled || is_dashes(line)) => {}
                (_, Form::Prose) if !self.has_begun && self.table.is_none() => {
                    let turn = heading::turn_in_title(line);
                    self.stated.turn = turn.or(self.stated.turn);
                    let new = || Titles { first: Passage::new(line), count: 0, are_sure: false };
                    let titles = titles.get_or_insert_with(new);
                    titles.count += 1;
                    titles.are_sure |= turn.is_some();
                    if titles.count > LONGEST_TITLE || !(turn.is_some() || lines.has_more_at_hand())
                    {
                        break;
                    }
                }
                // A title may stand between positions if it says whose turn it is.
                (_, Form::Prose)
                    if self.table.is_none()
                        && let Some(turn) = heading::turn_in_title(line)
                        && above == Above::Other =>
                {
                    self.stated.turn = Some(turn);
                }
                _ => {
                    if let Some(Err(error)) = titles.map(|titles| self.accept(&titles)) {
                        lines.hold();
                        return Err(error);
                    }
                    return Ok(Some(form));
                }
            }
        }
        titles.map_or(Ok(None), |titles| {
            self.has_begun = true;
            Err(no_position(titles.first.line()))
        })
    }

    /// Whether the current line is the header of the first table, and gives no column a known name.
    fn take_as_header<R: Read>(&mut self, lines: &mut Lines<R>, given: Given) -> Result<bool> {
        let (line, is_first) = (lines.line(), !self.has_begun && self.table.is_none());
        let may_be_header = is_first && !self.in_report && Table::may_have_header(line);
        if !may_be_header || Table::named(line).is_some() {
            return Ok(false);
        }
        let rows = lines.lines_at_hand(SAMPLED_ROWS);
        // A title may stand above the real header.
        if rows.first().is_some_and(|row| Table::named(row.line()).is_some()) {
            return Ok(false);
        }
        let Some((table, error)) = Table::unnamed(lines.line(), &rows, given.or(self.stated))
        else {
            return Ok(false);
        };
        (self.table, self.has_begun) = (Some(table), true);
        error.map_or(Ok(true), Err)
    }

    /// Passes over the titles above the first position.
    fn accept(&mut self, titles: &Titles) -> Result<()> {
        let first = titles.first.line();
        self.has_begun = true;
        if titles.count == 1 && first.words(first.content()).nth(1).is_none() && !first.has(':') {
            // One word is more likely a position with a typing error.
            return Err(no_position(first));
        } else if !titles.are_sure {
            let help = "start it with `#` to make it a comment";
            self.warnings.push(first.fault("this is passed over as a title", help));
        }
        Ok(())
    }

    /// Moves to the next line, or to just before it if it opens an SGF game, whose lines may have
    /// any length.
    fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<Option<Form>> {
        if self.above == Above::Sgf {
            self.above = Above::Other;
            while lines.peek(0)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
                lines.next_byte()?;
            }
            if lines.peek(0)? == Some(b'(') {
                return Ok(Some(Form::Sgf));
            }
        }
        let form = match lines.advance() {
            Ok(false) => return Ok(None),
            Ok(true) => Form::of(lines.line()),
            Err(_) if lines.overlong().and_then(find_sgf).is_some() => Form::Sgf,
            Err(error) => return Err(error),
        };
        if form == Form::Sgf {
            lines.rewind();
        }
        Ok(Some(form))
    }
}

/// Whether words follow the current line. A row of empty fields is then a sheet's, and no board's.
fn is_above_words<R: Read>(lines: &mut Lines<R>) -> bool {
    let below = lines.lines_at_hand(LONGEST_TITLE);
    below.iter().map(|it| Form::of(it.line())).find(|&it| it != Form::Gap) == Some(Form::Prose)
}

/// Whether the line closes a diagram of this width, or of one that is not known.
pub fn is_footer(line: Line, form: Form, width: Option<usize>) -> bool {
    match form {
        Form::Letters | Form::Ruled => true,
        Form::Row => is_dashes(line) && Some(line.marks(line.content()).count()) != width,
        Form::Numbers | Form::Digits | Form::Columns => {
            // With commas, numbers from 1 are moves.
            let is_moves = line.has(',') && line.chars().next() == Some('1');
            !is_moves
                && coordinates(line).is_some_and(|it| width.map_or(it > 2, |width| it == width))
        }
        _ => false,
    }
}

/// Whether coordinates may as well be the row `0 1 2`.
fn may_be_row(line: Line, form: Form) -> bool {
    form != Form::Row && form != Form::Ruled && line.has_only_cells()
}
