//! What is wrong with some input, where, and what would be accepted.

use std::fmt;
use std::ops::Range;

use crate::remedy::{Remedy, Setting};
use crate::text::{Line, printable, quote};

pub type Result<T, E = ReadError> = std::result::Result<T, E>;

/// How many characters of a long line an excerpt keeps before, in and after the fault.
const CONTEXT: usize = 32;

/// A fault in the input. It prints as the cause alone; its methods give the place and the way out.
///
/// None of its texts holds a control character, whatever the input.
///
/// ```
/// use forcewin::{Game, notation};
///
/// let error = notation::parse("....\n.xo..", Some(Game::POJ1568), None).unwrap_err();
/// assert_eq!(error.to_string(), "this row has 5 cells, but the board is 4 wide");
/// assert_eq!((error.line(), error.column()), (2, Some(5)));
/// assert_eq!(error.excerpt(), Some((".xo..", 4..5)));
/// assert_eq!(error.help(), Some("give every row the same number of cells, with `.` for an empty one"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    cause: String,
    line: usize,
    excerpt: Option<Excerpt>,
    remedies: Vec<Remedy>,
    /// The remedies in words.
    help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    column: usize,
    text: String,
    underline: Range<usize>,
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, in characters from 1, if the fault has a place within its line.
    pub fn column(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.column)
    }

    /// What would be accepted. It may name the settings of a [`Reader`](super::Reader), as in
    /// `pass the rule renju`.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The same as data, for a front end to name the settings in its own way.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The line, shortened and made safe for a terminal, and the bytes in it to underline.
    /// The range is empty where something is missing.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|excerpt| (excerpt.text.as_str(), excerpt.underline.clone()))
    }

    /// The same error for a front end that cannot set the side to move.
    #[must_use]
    pub fn without_turn(mut self) -> Self {
        let sets_turn = |remedy: &Remedy| {
            remedy.settings().iter().any(|setting| matches!(setting, Setting::Turn(_)))
        };
        let remedies = std::mem::take(&mut self.0.remedies);
        self.0.help = None;
        remedies.into_iter().filter(|remedy| !sets_turn(remedy)).fold(self, Self::with_help)
    }

    /// An error on a `line`, counted from 1.
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        let (cause, remedies) = (cause.into(), Vec::new());
        Self(Box::new(Fault { cause, line, excerpt: None, remedies, help: None }))
    }

    /// Adds a remedy.
    #[must_use]
    pub fn with_help(mut self, remedy: impl Into<Remedy>) -> Self {
        self.0.remedies.push(remedy.into());
        let clauses = self.0.remedies.iter().map(|remedy| remedy.worded(Setting::in_words));
        self.0.help = Some(Vec::from_iter(clauses).join("; "));
        self
    }

    /// Adds a remedy whose `words` have a `%` for each of the `settings`.
    pub(crate) fn with_remedy(self, words: &str, settings: impl Into<Vec<Setting>>) -> Self {
        self.with_help(Remedy::new(words, settings))
    }
}

impl Line<'_> {
    /// An error that underlines all of the line's content.
    pub fn fault(self, cause: impl Into<String>, help: impl Into<Remedy>) -> ReadError {
        self.error(self.content(), cause).with_help(help)
    }

    /// An error that underlines `span`.
    pub fn error(self, span: Range<usize>, cause: impl Into<String>) -> ReadError {
        let (before, after) = self.text.split_at(span.start);
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let end = span.start + after.find('\n').unwrap_or(after.len());
        let mut error = ReadError::new(self.number + before.matches('\n').count(), cause);
        let span = span.start - start..span.end.min(end) - start;
        error.0.excerpt = Some(Excerpt::new(&self.text[start..end], span));
        error
    }

    /// An error that names the text in `span`, and goes on with `predicate`.
    pub fn reject(self, span: Range<usize>, predicate: &str, help: impl Into<Remedy>) -> ReadError {
        let subject = quote(&self.text[span.clone()]);
        self.error(span, format!("{subject} {predicate}")).with_help(help)
    }
}

impl Excerpt {
    fn new(line: &str, span: Range<usize>) -> Self {
        let (before, fault, after) = (&line[..span.start], &line[span.clone()], &line[span.end..]);
        let column = before.chars().count() + 1;
        let hidden = (column - 1).saturating_sub(CONTEXT);
        let mut text = String::from(if hidden > 0 { "…" } else { "" });
        text.extend(printable(before).skip(hidden));
        let start = text.len();
        let whole = push_shortened(&mut text, fault, 2 * CONTEXT);
        let underline = start..text.len();
        if whole {
            push_shortened(&mut text, after, CONTEXT);
        }
        Self { column, text, underline }
    }
}

/// Appends at most `room` characters of `piece`, and says whether that was all of it.
fn push_shortened(text: &mut String, piece: &str, room: usize) -> bool {
    let mut chars = printable(piece);
    text.extend(chars.by_ref().take(room));
    let whole = chars.next().is_none();
    if !whole {
        text.push('…');
    }
    whole
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for ReadError {}
