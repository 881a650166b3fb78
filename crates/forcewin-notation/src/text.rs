//! A line of input, and its words and symbols.

use std::ops::Range;

use forcewin_solver::internal::chars::is_blank;

pub use forcewin_solver::internal::chars::{fold, folded, printable, quote};

const CTRL_Z: char = '\x1a';

/// A line of input without its line break, or several with an LF between them.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The number of the first line.
    pub number: usize,
    pub text: &'a str,
    /// Where the part that is being read starts and ends. Errors show the rest too.
    part: (usize, usize),
}

/// Lines that are read as one, such as those of an array.
pub struct Passage {
    first: usize,
    last: usize,
    text: String,
}

impl Passage {
    pub fn new(line: Line) -> Self {
        let mut passage = Self { first: line.number, last: line.number, text: String::new() };
        passage.push(line);
        passage
    }

    pub fn push(&mut self, line: Line) {
        self.text.extend(std::iter::repeat_n('\n', line.number.saturating_sub(self.last)));
        self.text.push_str(&line.text[..line.part.1]);
        self.last = line.number;
    }

    pub fn line(&self) -> Line<'_> {
        Line::whole(self.first, &self.text)
    }
}

/// A character of a line, folded, and the bytes that it takes there.
#[derive(Clone)]
pub struct Symbol {
    pub char: char,
    pub span: Range<usize>,
}

impl<'a> Line<'a> {
    /// The line up to its comment, which starts at a `#` that opens the line or follows a blank.
    pub fn new(number: usize, text: &'a str) -> Self {
        let stands_apart = |&at: &usize| text[..at].chars().next_back().is_none_or(is_blank);
        let comment = text.match_indices(['#', '＃']).map(|(at, _)| at).find(stands_apart);
        Self { number, text, part: (0, comment.unwrap_or(text.len())) }
    }

    /// The line with whatever looks like a comment.
    pub fn whole(number: usize, text: &'a str) -> Self {
        Self { number, text, part: (0, text.len()) }
    }

    /// The same line, of which only `part` is to be read.
    pub fn within(self, part: Range<usize>) -> Self {
        Self { part: (part.start, part.end), ..self }
    }

    /// The part that is being read, without a closing Ctrl-Z.
    pub fn part(self) -> Range<usize> {
        let (start, end) = self.part;
        start..start + self.text[start..end].trim_end_matches(CTRL_Z).len()
    }

    /// That part without surrounding separators.
    pub fn content(self) -> Range<usize> {
        self.trim(self.part.0..self.part.1, |c| c == CTRL_Z || is_separator(c))
    }

    /// `part` without the folded characters at its ends that `is_padding` holds for.
    pub fn trim(self, part: Range<usize>, is_padding: impl Fn(char) -> bool) -> Range<usize> {
        let text = self.text[part.clone()].trim_end_matches(|c| is_padding(fold(c)));
        let end = part.start + text.len();
        end - text.trim_start_matches(|c| is_padding(fold(c))).len()..end
    }

    /// The content as it is written.
    pub fn written(self) -> &'a str {
        &self.text[self.content()]
    }

    /// What follows the part that is being read.
    pub fn comment(self) -> &'a str {
        &self.text[self.part.1..]
    }

    /// The folded characters of the content.
    pub fn chars(self) -> impl Iterator<Item = char> + Clone + 'a {
        self.written().chars().map(fold)
    }

    /// Whether the part that is being read holds this folded character.
    pub fn has(self, wanted: char) -> bool {
        self.text[self.part()].chars().any(|c| fold(c) == wanted)
    }

    /// Whether the content holds nothing but digits.
    pub fn has_only_digits(self) -> bool {
        self.chars().all(|c| c.is_ascii_digit())
    }

    /// The runs of characters between separators.
    pub fn words(self, part: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone + 'a {
        self.split(part, |c| is_separator(fold(c))).filter(|word| !word.is_empty())
    }

    /// The pieces of `part` between the characters, as written, that `is_gap` holds for.
    pub fn split(
        self,
        part: Range<usize>,
        is_gap: impl Fn(char) -> bool + Clone + 'a,
    ) -> impl Iterator<Item = Range<usize>> + Clone + 'a {
        let (offset, mut start) = (part.start, part.start);
        let gaps = self.text[part.clone()].match_indices(is_gap);
        gaps.map(move |(at, gap)| offset + at..offset + at + gap.len())
            .chain(std::iter::once(part.end..part.end))
            .map(move |gap| std::mem::replace(&mut start, gap.end)..gap.start)
    }

    pub fn symbols(self, part: Range<usize>) -> impl Iterator<Item = Symbol> + Clone + 'a {
        let start = part.start;
        self.text[part].char_indices().map(move |(at, c)| Symbol {
            char: fold(c),
            span: start + at..start + at + c.len_utf8(),
        })
    }

    /// The symbols that are not separators.
    pub fn marks(self, part: Range<usize>) -> impl Iterator<Item = Symbol> + Clone + 'a {
        self.symbols(part).filter(|symbol| !is_separator(symbol.char))
    }

    /// The number that `part` starts with, and where it ends. A huge one saturates.
    pub fn number_at(self, part: Range<usize>) -> Option<(usize, usize)> {
        let digits = self.symbols(part).map_while(|s| Some((s.char.to_digit(10)?, s.span.end)));
        digits.fold(None, |number, (digit, end)| {
            let (value, _) = number.unwrap_or((0_usize, 0));
            Some((value.saturating_mul(10).saturating_add(digit as usize), end))
        })
    }
}

/// Whether a folded character only sets cells or moves apart.
#[inline]
pub fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ',' | ';' | '|' | '"' | '`')
}

/// `1 cell`, `2 cells`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
