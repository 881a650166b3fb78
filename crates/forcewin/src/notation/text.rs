//! Characters: which ones mean the same, and which ones are safe to show.

use std::ops::Range;

const CTRL_Z: char = '\x1a';

/// A line of input, without its line break.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// A character of a line, folded, and the bytes that it takes there.
#[derive(Clone)]
pub(super) struct Symbol {
    pub char: char,
    pub span: Range<usize>,
}

impl<'a> Line<'a> {
    /// What remains without surrounding separators, a comment or a closing Ctrl-Z.
    pub fn content(self) -> Range<usize> {
        let text = &self.text[..self.comment().unwrap_or(self.text.len())];
        let text = text.trim_end_matches(|c| c == CTRL_Z || is_separator(fold(c)));
        text.len() - text.trim_start_matches(|c| is_separator(fold(c))).len()..text.len()
    }

    /// Where a comment starts: at a `#` that opens the line or follows a blank.
    pub fn comment(self) -> Option<usize> {
        let stands_apart = |&at: &usize| self.text[..at].chars().next_back().is_none_or(is_blank);
        self.text.match_indices(['#', '＃']).map(|(at, _)| at).find(stands_apart)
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

/// The plain, lower-case form of a character.
#[inline]
pub(super) fn fold(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '\t' => ' ',
        '\0'..='\x7f' => c.to_ascii_lowercase(),
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8).to_ascii_lowercase(),
        '·' | '・' | '･' => '.',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

fn is_blank(c: char) -> bool {
    fold(c) == ' '
}

/// Whether a folded character only sets cells or moves apart.
#[inline]
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ',' | ';' | '|')
}

/// Whether a terminal draws the character, as it does not draw control and bidi characters.
fn is_visible(c: char) -> bool {
    c.is_ascii_graphic() || c.escape_debug().len() == 1
}

/// The text with a placeholder for each character that a terminal would act on or hide.
pub(super) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        _ if is_visible(c) => c,
        _ if is_blank(c) => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    })
}

/// A piece of the input as a message names it: short, and safe for a terminal.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 24;
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some(char::REPLACEMENT_CHARACTER), None) => "a byte that is not UTF-8".into(),
        (Some(' '), None) => "a space".into(),
        (Some('\t'), None) => "a tab".into(),
        (Some(c), None) if !is_visible(c) => format!("the character U+{:04X}", c as u32),
        _ => {
            let more = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
            format!("`{}{more}`", printable(text).take(LONGEST).collect::<String>())
        }
    }
}

/// `1 cell`, `2 cells`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
