//! What the cells of a board say, in each of the alphabets that boards are written in.

use std::ops::Range;

use forcewin_solver::Player;

use crate::text::{Line, fold};
use crate::{ReadError, Result};

pub(super) const CELLS: &str = "a cell is `x`, `o`, or `.` if it is empty";

/// A pair of signs for the two sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pair {
    Letters,
    Colours,
    Circles,
    Discs,
}

/// What is written in a cell. What a number or a disc means depends on the rest of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Stone(Pair, Player),
    /// An empty cell, and its folded character, which is a blank if there is none.
    Empty(char),
    /// A black or a white disc, which is a hole among coloured ones and a stone in Gomoku.
    Hole(char),
    Number(i16),
    Unknown,
}

impl Mark {
    pub const BLANK: Self = Self::Empty(' ');

    /// The meaning of a folded character. `*` is an empty cell that was drawn as a winning move.
    #[inline]
    pub fn of(c: char) -> Self {
        match c {
            'x' | '×' | '✕' | '✖' | '❌' => Self::Stone(Pair::Letters, Player::X),
            'o' | '⭕' => Self::Stone(Pair::Letters, Player::O),
            '.' | '-' | '_' | '*' | '⬜' | '⬛' => Self::Empty(c),
            _ if is_crossing(c) => Self::Empty(c),
            '0'..='9' => Self::Number(c as i16 - '0' as i16),
            'r' => Self::Stone(Pair::Colours, Player::X),
            'y' => Self::Stone(Pair::Colours, Player::O),
            '●' | '⬤' => Self::Stone(Pair::Circles, Player::X),
            '○' | '◯' | '〇' => Self::Stone(Pair::Circles, Player::O),
            '🔴' => Self::Stone(Pair::Discs, Player::X),
            '🟡' => Self::Stone(Pair::Discs, Player::O),
            '⚪' | '⚫' => Self::Hole(c),
            _ => Self::Unknown,
        }
    }

    /// The meaning of a text that is one cell. A number may be written as `-1.` or `1.0e+00`.
    pub fn of_word(word: &str) -> Self {
        let mut chars = word.chars().map(fold).filter(|&c| c != ' ');
        match (chars.next(), chars.next()) {
            (None, _) => Self::BLANK,
            (Some(only), None) => Self::of(only),
            (Some('-' | '+' | '0'..='9'), _) => {
                let number = word.chars().map(fold).collect::<String>().trim().parse::<f64>().ok();
                let whole = number.filter(|&number| f64::from(number as i16) == number);
                // `01` and `000` are rows.
                let is_row = word.starts_with('0') && word[1..].starts_with(char::is_numeric);
                let whole = whole.map(|number| Self::Number(number as i16));
                whole.filter(|_| !is_row).unwrap_or(Self::Unknown)
            }
            _ => Self::Unknown,
        }
    }

    /// Whether it can stand for a cell wherever on a board it is.
    pub fn is_cell(self) -> bool {
        !matches!(self, Self::Unknown | Self::Number(..-1 | 3..))
    }
}

/// Whether two lines of a drawn grid meet in this character.
#[inline]
pub(super) fn is_crossing(c: char) -> bool {
    matches!(c, '┌'..='╋' | '╒'..='╰')
}

/// Whether it is a piece of the line from one crossing to the next.
#[inline]
pub(super) fn is_link(c: char) -> bool {
    matches!(c, '─' | '━' | '═')
}

/// A cell as it is written.
#[derive(Clone)]
pub struct Token {
    pub mark: Mark,
    pub span: Range<usize>,
}

impl Line<'_> {
    /// Each character of `part` as a cell.
    pub fn cells(self, part: Range<usize>) -> impl Iterator<Item = Token> + Clone {
        self.marks(part).map(|symbol| Token { mark: Mark::of(symbol.char), span: symbol.span })
    }

    /// Whether each character of the content can stand for a cell.
    pub(super) fn has_only_cells(self) -> bool {
        self.cells(self.content()).all(|cell| cell.mark.is_cell())
    }

    pub(super) fn has_stone(self) -> bool {
        self.chars().any(|c| matches!(Mark::of(c), Mark::Stone(..)))
    }

    /// All of `part` as one cell, with or without quotes.
    pub(super) fn cell(self, part: Range<usize>) -> Token {
        let span = self.trim(part, |c| matches!(c, ' ' | '"' | '\''));
        Token { mark: Mark::of_word(&self.text[span.clone()]), span }
    }
}

/// How the numbers in a board are read.
#[derive(Clone, Copy)]
pub enum Alphabet {
    /// `0` is empty, `1` is x, and the other number is o.
    Digits,
    /// Every number is an empty cell.
    Signs,
    /// `0` stands for the letter o.
    ZeroForO,
}

impl Alphabet {
    /// The alphabet of a board's cells. In an array, `0` is a number and never a letter. If the cells
    /// fit no one alphabet, `blame` makes the error from a cell's index, a predicate and a help.
    pub fn of(
        cells: &[Token],
        is_array: bool,
        blame: impl Fn(usize, &str, &str) -> ReadError,
    ) -> Result<Self> {
        let find = |test: &dyn Fn(Mark) -> bool| cells.iter().position(|cell| test(cell.mark));
        let refuse = |index: Option<usize>, predicate, help| {
            index.map_or(Ok(()), |index| Err(blame(index, predicate, help)))
        };
        let (mut pair, mut is_plain) = (None, true);
        for cell in cells {
            match cell.mark {
                Mark::Empty(_) => {}
                Mark::Stone(own, _) => is_plain &= *pair.get_or_insert(own) == own,
                _ => is_plain = false,
            }
        }
        if is_plain {
            return Ok(Self::Signs);
        }

        let is_foreign = |mark| matches!(mark, Mark::Stone(own, _) if Some(own) != pair);
        refuse(find(&is_foreign), MIXED, "write all stones in one way, such as `x` and `o`")?;
        if let Some(hole) = find(&|mark| matches!(mark, Mark::Hole(_))) {
            let is_other = |mark| mark != cells[hole].mark && !matches!(mark, Mark::Stone(..));
            let doubt = find(&is_other).map(|_| hole);
            refuse(doubt, "might be a stone or an empty cell in this board", CELLS)?;
        }

        let number = |cell: &Token| if let Mark::Number(n) = cell.mark { Some(n) } else { None };
        let counts_from = |first: i16| {
            cells.iter().zip(first..).all(|(cell, index)| number(cell).is_none_or(|n| n == index))
        };
        let zero = find(&|mark| mark == Mark::Number(0));
        let empty = find(&|mark| matches!(mark, Mark::Empty(_)));
        let other = find(&|mark| matches!(mark, Mark::Number(n) if n != 0));
        let is_indexed = empty.is_none() && (counts_from(0) || counts_from(1));
        let stray = find(&|mark| !mark.is_cell());
        match pair {
            Some(_) if other.is_some() && is_indexed => Ok(Self::Signs),
            None if stray.is_some() && is_indexed => Ok(Self::Signs),
            Some(Pair::Letters) if other.is_none() && !is_array => {
                let has = |side| find(&|mark| mark == Mark::Stone(Pair::Letters, side)).is_some();
                // `0` is o only where it can be nothing else.
                let doubt = zero.filter(|_| has(Player::O) || empty.is_none());
                refuse(doubt, ZERO, ZERO_HELP).map(|()| Self::ZeroForO)
            }
            Some(_) => {
                refuse(other, "is not a cell", CELLS)?;
                refuse(zero.filter(|_| empty.is_some()), ZERO, ZERO_HELP).map(|()| Self::Signs)
            }
            None => {
                refuse(stray, "is not a cell", NUMBERS)?;
                refuse(zero.filter(|_| empty.is_some()), ZERO, ZERO_HELP)?;
                let both = [2, -1].map(|n| find(&|mark| mark == Mark::Number(n)));
                refuse(both[0].and(both[1]), MIXED, NUMBERS).map(|()| Self::Digits)
            }
        }
    }

    #[inline]
    pub fn stone(self, mark: Mark) -> Option<Player> {
        match (mark, self) {
            (Mark::Stone(_, side), _) => Some(side),
            (Mark::Number(1), Self::Digits) => Some(Player::X),
            (Mark::Number(2 | -1), Self::Digits) => Some(Player::O),
            (Mark::Number(0), Self::ZeroForO) => Some(Player::O),
            _ => None,
        }
    }
}

const MIXED: &str = "does not go with the other stones of this board";
const NUMBERS: &str = "in a board of numbers, 0 is empty, 1 is x, and 2 or -1 is o";
const ZERO: &str = "might be an o or an empty cell in this board";
const ZERO_HELP: &str = "write the letter `o` for a stone and `.` for an empty cell";
