//! Boards that are drawn over several lines.
//!
//! A drawing is read in four steps. Its lines are gathered (`gather`); some are picked as its
//! rows (`plan`); those are split into cells (`split`); and the cells are read in an alphabet.
//! The middle steps may offer several ways. The size of the game decides between them, and where it
//! does not, the drawing is refused.

mod crossings;
mod gather;
mod plan;
mod split;

use std::io::Read;
use std::ops::Range;

use forcewin_solver::Game;
use forcewin_solver::internal::CellSet;

use crate::alphabet::Mark;
use crate::board::Draft;
use crate::form::{FORMS, Form};
use crate::game::any_game;
use crate::given::Given;
use crate::lines::Lines;
use crate::naming::Count;
use crate::text::{Line, count};
use crate::{Naming, ReadError, Remedy, Result, Setting};
use plan::{Kind, Plan};
use split::{Labels, Layout};

pub use gather::Manner;
pub(super) use plan::is_dashes;

/// The lines of one diagram. One drawing serves a whole stream, which saves allocating for each.
#[derive(Default)]
pub struct Drawing {
    text: String,
    strokes: Vec<Stroke>,
    /// Whether a blank line was passed after the last stroke.
    pub ends_in_blank: bool,
    /// Whether it was cut off for its length.
    pub is_endless: bool,
    /// How its labels name the cells, if that is not forcewin's way.
    pub naming: Option<Naming>,
}

/// A line of a drawing.
struct Stroke {
    number: usize,
    /// Where it is in the drawing's text, and how much of that is no comment.
    text: Range<usize>,
    length: usize,
    form: Form,
    kind: Kind,
    after_blank: bool,
}

/// One way to read a drawing.
struct Reading {
    plan: Plan,
    labels: Labels,
    layout: Layout,
}

impl Drawing {
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        (0..self.strokes.len()).map(|index| self.line(index))
    }

    /// Whether any line has more than separators and ruled lines.
    pub fn says_something(&self) -> bool {
        self.strokes.iter().any(|stroke| !matches!(stroke.kind, Kind::Gap | Kind::Ruled))
    }

    /// Reads the first board into `draft`. Boards that stand directly below it go back to `lines`.
    pub fn read_first<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        given: Given,
        draft: &mut Draft,
    ) -> Result<()> {
        let Some(length) = self.first_of_stack(given) else { return self.read(given, draft) };
        let is_ruled_too = !self.is_plain() && self.read(given, draft).is_ok();
        if is_ruled_too {
            let cause = "the lines of dashes here might be empty rows of several boards, or the ruled lines of one";
            let help = "take out ruled lines, and set boards apart with blank lines";
            return Err(ReadError::new(self.strokes[0].number, cause).with_help(help));
        }
        self.put_back(lines, length);
        self.read(given, draft)
    }

    /// Reads all of the lines as one board, into `draft`.
    pub fn read(&mut self, given: Given, draft: &mut Draft) -> Result<()> {
        self.naming = None;
        // The contest's boards come by the million, and with a game no other reading can compete.
        if given.game().is_some() && self.is_plain() && self.read_plain(given, draft).is_ok() {
            return Ok(());
        }
        self.settle_crossings();
        let (mut found, mut errors, mut ruled) =
            (None::<(Reading, [CellSet; 2])>, Vec::new(), None);
        for reading in self.readings(given) {
            let is_whole = self.fill(&reading, given, draft).and_then(|()| draft.alphabet());
            let is_legible = is_whole.is_ok();
            let result = is_whole.and_then(|_| draft.game()).and_then(|game| {
                self.check_coordinates(&reading.plan, game.columns())?;
                Ok((game, draft.stones(game)?))
            });
            match (result, &found) {
                (Err(error), _) => errors.push((!is_legible, error)),
                (Ok((game, _)), _) if reading.plan.needs_game && given.game().is_none() => {
                    ruled = Some(game)
                }
                (Ok((_, stones)), None) => found = Some((reading, stones)),
                // Labels are sure enough to be taken wherever they are found first.
                (Ok((_, stones)), Some((first, theirs)))
                    if stones != *theirs
                        && (reading.labels == first.labels
                            || reading.plan.rows != first.plan.rows) =>
                {
                    return Err(self.ambiguous());
                }
                (Ok(_), Some(_)) => {}
            }
        }
        if let Some((reading, _)) = found {
            self.fill(&reading, given, draft)?;
            let game = draft.game()?;
            self.naming = Naming::of(game, reading.labels.count, self.column_labels(&reading.plan));
            return if given.game().is_some() { Ok(()) } else { self.check_size(&reading, game) };
        }
        let error = errors.into_iter().min_by_key(|&(is_illegible, _)| is_illegible);
        let error = error.map_or_else(|| self.rowless(), |(_, error)| error);
        if let Some(game) = ruled {
            let help = "if the lines of dashes are no rows, pass %";
            return Err(error.with_remedy(help, [Setting::game(game)]));
        } else if self.has_stray_labels() {
            return Err(error.with_help("number the rows in order, from 0 or 1, or not at all"));
        }
        Err(error)
    }

    fn line(&self, index: usize) -> Line<'_> {
        let Stroke { number, text, length, .. } = &self.strokes[index];
        Line::whole(*number, &self.text[text.clone()]).within(0..*length)
    }

    /// The lines whose strokes pass a test.
    fn lines_where(&self, test: impl Fn(&Stroke) -> bool) -> impl Iterator<Item = Line<'_>> {
        (0..self.strokes.len()).filter(move |&at| test(&self.strokes[at])).map(|at| self.line(at))
    }

    fn rows(&self, plan: &Plan) -> Vec<Line<'_>> {
        plan.rows.iter().map(|&index| self.line(index)).collect()
    }

    /// Whether numbers stand before rows of other signs, and do not count them.
    fn has_stray_labels(&self) -> bool {
        let rows = Vec::from_iter(self.lines_where(|stroke| stroke.form == Form::Row));
        let is_numbered = |row: &Line| row.chars().next().is_some_and(|c| c.is_ascii_digit());
        rows.len() > 1 && rows.iter().all(is_numbered) && Labels::of(&rows)[0].are_absent(&rows)
    }

    fn is_plain(&self) -> bool {
        self.strokes.iter().all(|stroke| stroke.kind == Kind::Row)
    }

    fn read_plain(&self, given: Given, draft: &mut Draft) -> Result<()> {
        draft.start(given, self.strokes.len());
        for line in self.lines() {
            let content = line.content();
            draft.push_row(line, line.cells(content.clone()), content.end)?;
        }
        draft.check_height(draft.game()?).and(draft.alphabet()).map(drop)
    }

    /// Every way to read the lines, the likeliest first.
    fn readings(&self, given: Given) -> Vec<Reading> {
        let mut readings = Vec::new();
        for plan in self.plans() {
            let rows = self.rows(&plan);
            for labels in Labels::of(&rows) {
                for layout in Layout::of(&labels.strip(&rows), given.game().is_some()) {
                    readings.push(Reading { plan: plan.clone(), labels: labels.clone(), layout });
                }
            }
        }
        readings
    }

    fn fill(&self, reading: &Reading, given: Given, draft: &mut Draft) -> Result<()> {
        let rows = self.rows(&reading.plan);
        draft.start(given, rows.len());
        reading.labels.strip(&rows).into_iter().try_for_each(|row| {
            draft.push_row(row, reading.layout.cells(row).into_iter(), row.content().end)
        })
    }

    /// Numbers that count off another width than the board's are not its coordinates.
    fn check_coordinates(&self, plan: &Plan, width: usize) -> Result<()> {
        for (index, stroke) in self.strokes.iter().enumerate() {
            if let Kind::Coordinates { columns, .. } = stroke.kind
                && columns != width
                && stroke.form != Form::Letters
                && !plan.rows.contains(&index)
            {
                let (line, columns) = (self.line(index), count(columns, "column"));
                let cause =
                    format!("these coordinates are for {columns}, but the board has {width}");
                return Err(line.fault(cause, "number every column, or none"));
            }
        }
        Ok(())
    }

    /// How the line of coordinates counts the columns, if there is one.
    fn column_labels(&self, plan: &Plan) -> Option<Count> {
        let is_labels = |index: &usize| {
            matches!(self.strokes[*index].kind, Kind::Coordinates { .. })
                && !plan.rows.contains(index)
        };
        Some(match self.line((0..self.strokes.len()).find(is_labels)?).chars().next()? {
            '0' => Count::Rising(0),
            '1' => Count::Rising(1),
            _ => Count::Letters,
        })
    }

    /// Refuses a reading that may only have been chosen because it gives the size of a named `game`.
    fn check_size(&self, Reading { plan, labels, layout }: &Reading, game: Game) -> Result<()> {
        let help = |words: &str| Remedy::new(words, [Setting::game(game), any_game()]);
        let is_odd =
            |&&row: &&usize| self.strokes[row].kind == Kind::Dashes && !self.looks_like_a_row(row);
        if let Some(line) = plan.rows.iter().find(is_odd).map(|&row| self.line(row)) {
            let cause = "these dashes might be a row of empty cells or a ruled line";
            return Err(line.fault(cause, help("pass % if they are a row, or else %")));
        }
        let may_be_cells = |line: Line| {
            line.cells(line.content())
                .all(|cell| matches!(cell.mark, Mark::Number(..3) | Mark::Empty('-')))
        };
        let rows = self.rows(plan);
        let has_odd_edge = match *layout {
            Layout::MarksInBlanks => true,
            Layout::Fields { frame: [left, right], .. } if left != right => true,
            _ => {
                !labels.are_absent(&rows)
                    && !self.strokes.iter().any(|stroke| stroke.kind.is_header())
                    && rows.iter().all(|&row| may_be_cells(row))
            }
        };
        if !has_odd_edge {
            return Ok(());
        }
        let cause =
            "what stands at the edge of these rows might be cells, or else labels or padding";
        let help = help("pass % if it is no cells, or else %");
        Err(rows[0].error(rows[0].part(), cause).with_help(help))
    }

    fn ambiguous(&self) -> ReadError {
        let cause =
            "this drawing might be either of two boards, as its edge may be a frame or empty cells";
        let help = "write `.` in each empty cell, and leave out the frame";
        self.line(0).error(self.line(0).part(), cause).with_help(help)
    }

    fn rowless(&self) -> ReadError {
        let line = self.line(0);
        if self.strokes.iter().any(|stroke| stroke.kind == Kind::Row) {
            let cause = "the rows of this drawing cannot be told from its other lines";
            let help = "put a ruled line between all of its rows, or none";
            return line.error(line.part(), cause).with_help(help);
        }
        let help = match self.strokes[0].form {
            Form::Numbers => "to play these columns, write them without blanks",
            _ => FORMS,
        };
        line.fault("these coordinates have no board", help)
    }
}
