//! The winner's strategy, taken down from the text of a proof as that is written.

use std::io::{self, ErrorKind, Write};

use forcewin::{Cell, Game};

/// Of a longer proof only this many lines are kept, which is some megabytes.
const MOST_LINES: usize = 500_000;

/// The lines of the claim, and the name of the part.
const HEAD: usize = 6;

/// A cell in little memory.
#[derive(Clone, Copy)]
pub struct Point(u8, u8);

impl From<Point> for Cell {
    fn from(Point(row, column): Point) -> Self {
        Self::new(row.into(), column.into())
    }
}

/// A line of the proof: the moves that it covers, the winner's answer, and what follows.
#[derive(Clone, Copy, Default)]
pub struct Case {
    pub covers: Covers,
    pub answer: Option<Point>,
    /// The branch that follows, by the index of the line that opens it. There is none where the
    /// game is over, or where the proof gives a rule in place of moves.
    pub branch: Option<u32>,
    /// If this line opens a branch that has been closed, the index of the line after that.
    end: Option<u32>,
}

#[derive(Clone, Copy, Default)]
pub enum Covers {
    #[default]
    Nothing,
    /// `CELL`
    One(Point),
    /// `CELL*`
    OneAndOthers(Point),
    /// `*`
    Others,
    /// `else`: the answer wins at once.
    AllButTheBlock,
}

pub struct Strategy {
    game: Game,
    /// The winner's move that led to the proof's position, if the strategy starts before that.
    opening: Option<Cell>,
    lines: Vec<Case>,
    open: Vec<usize>,
    unfinished_line: Vec<u8>,
}

impl Strategy {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            opening: None,
            lines: Vec::new(),
            open: Vec::new(),
            unfinished_line: Vec::new(),
        }
    }

    /// A strategy that plays `opening`, and takes the proof of the position after it.
    pub fn after(game: Game, opening: Cell) -> Self {
        Self { opening: Some(opening), ..Self::new(game) }
    }

    /// The winner's first move, if he is to move.
    pub fn first_move(&self) -> Option<Cell> {
        self.opening.or_else(|| Some(self.lines.get(HEAD)?.answer?.into()))
    }

    /// The branch for the defender's first move.
    pub fn first_branch(&self) -> Option<u32> {
        self.lines.get(HEAD)?.branch
    }

    /// The cases of a branch, and whether those are all of them.
    pub fn cases(&self, branch: u32) -> (Vec<Case>, bool) {
        let (mut cases, mut index) = (Vec::new(), branch as usize + 1);
        while let Some(&case) = self.lines.get(index) {
            if matches!(case.covers, Covers::Nothing) {
                return (cases, true);
            }
            cases.push(case);
            index = match case.end {
                Some(end) => end as usize,
                None if case.branch == Some(index as u32) => break,
                None => index + 1,
            };
        }
        (cases, false)
    }

    fn push(&mut self, line: &str) {
        let index = self.lines.len();
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let is_step = |word: &&str| matches!(*word, "over" | "see" | "follow" | "{" | "}");
        let (moves, step) = words.split_at(words.iter().position(is_step).unwrap_or(words.len()));
        let mut case = Case::default();
        match moves {
            _ if index < HEAD => {}
            [answer] => case.answer = self.point(answer),
            [defence, answer] => {
                (case.covers, case.answer) = (self.covers(defence), self.point(answer))
            }
            _ => {}
        }
        match step {
            ["{"] => {
                case.branch = Some(index as u32);
                self.open.push(index);
            }
            ["}"] if let Some(opening) = self.open.pop() => {
                self.lines[opening].end = Some(index as u32 + 1);
            }
            ["see", line] => case.branch = line.parse::<u32>().ok().map(|line| line - 1),
            _ => {}
        }
        self.lines.push(case);
    }

    fn covers(&self, word: &str) -> Covers {
        match (word, self.point(word.trim_end_matches('*'))) {
            ("else", _) => Covers::AllButTheBlock,
            (_, None) => Covers::Others,
            (_, Some(point)) if word.ends_with('*') => Covers::OneAndOthers(point),
            (_, Some(point)) => Covers::One(point),
        }
    }

    fn point(&self, name: &str) -> Option<Point> {
        let (letter, number) = name.split_at_checked(1)?;
        let row = (self.game.rows() as u8).checked_sub(number.parse().ok()?)?;
        Some(Point(row, letter.as_bytes()[0].checked_sub(b'a')?))
    }
}

/// Writing fails once the proof has nothing more to offer, which spares the work of finishing it.
impl Write for Strategy {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.unfinished_line.extend(piece);
            if piece.ends_with(b"\n") {
                let line = std::mem::take(&mut self.unfinished_line);
                if line == b"outcome draw\n" || self.lines.len() == MOST_LINES {
                    return Err(ErrorKind::StorageFull.into());
                }
                self.push(&String::from_utf8_lossy(&line));
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
