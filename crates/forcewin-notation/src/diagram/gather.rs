//! Finding where a drawing ends, without waiting for lines that it does not need.

use std::io::Read;

use forcewin_solver::Game;

use super::plan::Kind;
use super::split::separator;
use super::{Drawing, Stroke};
use crate::Result;
use crate::alphabet::{Mark, is_crossing};
use crate::form::{Form, coordinates, is_labelled_gap, past_label};
use crate::given::Given;
use crate::lines::Lines;
use crate::text::{Line, fold};

/// The lines that a row can take, with its ruled line and its padding, and one to spare.
const LINES_PER_ROW: usize = 5;
/// More blank lines than these end any drawing.
const WIDEST_GAP: usize = 2;

/// What is known of the lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// They are a drawing.
    Sure,
    /// The first reads as moves too, so someone may be waiting for its answer.
    Tentative,
    /// They follow the `?` of a judge file, where blank lines mean nothing.
    Judged,
}

impl Drawing {
    /// Takes the current line, which has this form, and the rest of its drawing.
    pub fn gather<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        form: Form,
        given: Given,
        manner: Manner,
    ) -> Result<()> {
        self.text.clear();
        self.strokes.clear();
        self.push(lines.line(), form, false);
        let (game, mut blanks, mut widest) = (given.game(), 0, WIDEST_GAP);
        self.is_endless = false;
        loop {
            let is_complete = game.is_some_and(|game| self.has_rows_of(game));
            let is_urgent = is_complete || manner == Manner::Tentative;
            if (is_complete && manner == Manner::Judged && !self.has_doubtful_line())
                || (is_urgent && !lines.has_more_at_hand())
            {
                break;
            }
            if !lines.look_ahead() {
                if !is_urgent {
                    lines.check()?;
                }
                break;
            }
            let line = lines.line();
            let form = match Form::of(line) {
                Form::Gap if !self.last_row().is_none_or(|row| goes_with(line, row)) => Form::Blank,
                Form::Heading if manner == Manner::Judged => Form::Comment,
                form => form,
            };
            match form {
                Form::Comment => {}
                Form::Blank => {
                    blanks += 1;
                    let is_spaced = blanks <= widest && self.rows_of_last_paragraph() <= 1;
                    let may_go_on = !is_complete || (is_spaced && self.has_doubtful_line());
                    if !may_go_on || !(is_spaced || manner == Manner::Judged) {
                        break;
                    }
                }
                _ if !self.takes(line, form, is_complete, manner) => {
                    lines.hold();
                    break;
                }
                _ if self.strokes.len() >= self.most_lines(game) => {
                    self.is_endless = true;
                    lines.hold();
                    break;
                }
                _ => {
                    if blanks > 0 && self.last_row().is_some() {
                        widest = blanks;
                    }
                    self.push(line, form, std::mem::take(&mut blanks) > 0);
                    if let Some(start) = self.start_of_another(manner) {
                        self.ends_in_blank = false;
                        self.put_back(lines, start);
                        break;
                    }
                }
            }
        }
        self.ends_in_blank = blanks > 0;
        Ok(())
    }

    /// Hands all lines but the first `length` back.
    pub fn put_back<R: Read>(&mut self, lines: &mut Lines<R>, length: usize) {
        let mut blank_follows = std::mem::take(&mut self.ends_in_blank);
        for index in (length..self.strokes.len()).rev() {
            let line = self.line(index);
            if blank_follows {
                lines.put_back(Line::whole(line.number + 1, ""));
            }
            lines.put_back(line);
            blank_follows = self.strokes[index].after_blank;
        }
        self.strokes.truncate(length);
        (self.is_endless, self.ends_in_blank) = (false, blank_follows);
    }

    /// Whether it has blank lines between its rows.
    pub fn is_spaced(&self) -> bool {
        self.strokes.iter().any(|stroke| stroke.after_blank)
    }

    /// How many lines the first board has, if the drawing is several with nothing between them.
    pub(super) fn first_of_stack(&self, given: Given) -> Option<usize> {
        let game = given.game()?;
        let header = usize::from(self.strokes[0].kind.is_header());
        let rows = self.strokes.len() - header;
        let is_stack =
            rows > game.rows() && rows.is_multiple_of(game.rows()) && self.has_width_of(game);
        (is_stack && (header..self.strokes.len()).all(|index| self.looks_like_a_row(index)))
            .then_some(header + game.rows())
    }

    fn push(&mut self, line: Line, form: Form, after_blank: bool) {
        let kind = Kind::of(line, form);
        // Separators that the rows have no use for were blank lines.
        if kind == Kind::Row
            && self.strokes.iter().all(|stroke| stroke.kind == Kind::Gap)
            && !self.lines().all(|gap| goes_with(gap, line))
        {
            self.strokes.clear();
        }
        let start = self.text.len();
        self.text.push_str(line.text);
        let (text, length) = (start..self.text.len(), line.part().end);
        let after_blank = after_blank && !self.strokes.is_empty();
        self.strokes.push(Stroke { number: line.number, text, length, form, kind, after_blank });
    }

    fn takes(&self, line: Line, form: Form, is_complete: bool, manner: Manner) -> bool {
        let has_signs = || self.lines().any(Line::has_stone);
        let has_digits = || self.strokes.iter().any(|stroke| stroke.form == Form::Digits);
        match form {
            Form::Row | Form::Gap | Form::Ruled => true,
            Form::Letters => self.last_row().is_none(),
            Form::Digits | Form::Numbers if Kind::of(line, form).may_be_row() => {
                line.has('|')
                    || is_labelled_gap(line)
                    || has_digits()
                    || (!is_complete && !has_signs())
            }
            Form::Numbers => self.last_row().is_none(),
            // Such a line is taken for a row, if only to say what is wrong with it.
            Form::Unknown => !is_complete,
            Form::Columns if has_digits() && manner == Manner::Sure => {
                !is_complete && line.has('0') && coordinates(line).is_none()
            }
            Form::Question | Form::Dollar => false,
            _ => manner == Manner::Judged && !is_complete && coordinates(line).is_none(),
        }
    }

    /// Whether some line may or may not be a row.
    fn has_doubtful_line(&self) -> bool {
        self.strokes.iter().any(|stroke| stroke.kind != Kind::Row && stroke.kind.may_be_row())
    }

    /// Whether the first two lines could open one board.
    pub fn opens_evenly(&self) -> bool {
        let shape = |line: Line| {
            let (marks, words) =
                (line.marks(line.content()).count(), line.words(line.content()).count());
            let gaps = separator(line)
                .map(|gap| line.text.chars().filter(|&c| c == gap || fold(c) == gap).count());
            [Some(marks), Some(words).filter(|&words| words > 1), gaps]
        };
        let [first, second, rest @ ..] = &self.strokes[..] else { return false };
        let mut shapes = shape(self.line(0)).into_iter().zip(shape(self.line(1)));
        matches!(first.kind, Kind::Coordinates { columns: 3.., .. })
            || (second.kind.may_be_ruled() && !rest.is_empty())
            || shapes.any(|(a, b)| a.is_some() && a == b)
    }

    fn last_row(&self) -> Option<Line<'_>> {
        let index = self.strokes.iter().rposition(|stroke| stroke.kind == Kind::Row)?;
        Some(self.line(index))
    }

    /// Whether there are enough rows, and nothing that would call for more.
    fn has_rows_of(&self, game: Game) -> bool {
        let is_row = |stroke: &&Stroke| matches!(stroke.kind, Kind::Row | Kind::Dashes);
        self.strokes.iter().filter(is_row).count() >= game.rows()
            && (0..self.strokes.len()).all(|index| match self.strokes[index].kind {
                Kind::Coordinates { .. } => true,
                _ => self.looks_like_a_row(index),
            })
    }

    fn has_width_of(&self, game: Game) -> bool {
        let is_as_wide = |line: Line| {
            [line.content(), past_label(line)].into_iter().any(|part| {
                line.marks(part.clone()).count() == game.columns()
                    || line.words(part).count() == game.columns()
            })
        };
        let mut rows = self.lines_where(|stroke| matches!(stroke.kind, Kind::Row | Kind::Dashes));
        rows.next().is_some_and(is_as_wide)
    }

    /// A stack of boards is cut after a whole number of them.
    fn most_lines(&self, game: Option<Game>) -> usize {
        let header = usize::from(self.strokes[0].kind.is_header());
        let most = |game: Game| LINES_PER_ROW * game.rows();
        let stacked = game.filter(|&it| self.strokes.len() >= most(it) && self.has_width_of(it));
        stacked.map_or(LINES_PER_ROW * Game::MAX_SIDE + 1, |game| header + most(game))
    }

    fn start_of_last_paragraph(&self) -> usize {
        self.strokes.iter().rposition(|stroke| stroke.after_blank).unwrap_or(0)
    }

    fn rows_of_last_paragraph(&self) -> usize {
        let last = &self.strokes[self.start_of_last_paragraph()..];
        last.iter().filter(|it| matches!(it.kind, Kind::Row | Kind::Gap | Kind::Dashes)).count()
    }

    /// Rows that stand together after a blank line are not the rest of a board with spaced rows.
    fn start_of_another(&self, manner: Manner) -> Option<usize> {
        let start = self.start_of_last_paragraph();
        let is_header =
            |stroke: &Stroke| matches!(stroke.kind, Kind::Coordinates { .. } | Kind::Ruled);
        let is_apart = match manner {
            Manner::Sure => !self.strokes[..start].iter().all(is_header),
            Manner::Tentative => start > 0,
            Manner::Judged => false,
        };
        (is_apart && self.rows_of_last_paragraph() > 1).then_some(start)
    }
}

/// Whether a line of separators may be a row of blank cells, or padding, beside this row.
fn goes_with(gap: Line, row: Line) -> bool {
    let spells_empty_cells = row
        .cells(past_label(row))
        .any(|cell| matches!(cell.mark, Mark::Empty(_) | Mark::Hole(_) | Mark::Number(0)));
    let links_crossings = gap.has('|') && row.chars().any(is_crossing);
    links_crossings
        || separator(gap) == separator(row) && (separator(row) == Some('|') || !spells_empty_cells)
}
