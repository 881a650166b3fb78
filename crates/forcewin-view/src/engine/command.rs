//! One line from the manager.

use crate::words::plain;

/// A cell as the manager writes it: a column and a row or, from Yixin-Board, a row and a column.
pub type Point = [usize; 2];

#[derive(Debug, PartialEq)]
pub enum Command {
    Blank,
    Start(Point),
    /// The width and the height, as Yixin-Board gives them.
    YixinStart(Point),
    Restart,
    Takeback(Point),
    Begin,
    Turn(Point),
    /// The start of a list of cells.
    List(Listing),
    /// A line of numbers, in such a list.
    Numbers(Vec<usize>),
    Done,
    Info(String, String),
    About,
    End,
    Stop,
    ShowForbidden,
    ShowInfo,
    SearchDefences,
    ClearTables,
    /// So many moves are to be shown, and the best played.
    Best(usize),
    ClearBlocks,
    /// So many moves that leave the game even, or leave the engine ahead by this value.
    Balance(usize, i32),
    /// Yixin-Board's Swap2: the first three stones, or the choice of a colour after three or five.
    SwapStep(usize),
    /// Any other command of Yixin-Board, which expects no answer.
    Ignored,
    /// A known command with the wrong words after it, and the right ones.
    Garbled(&'static str),
    Unknown(String),
}

/// What the lines up to a `DONE` are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listing {
    /// Stones with their owners, and then the engine moves.
    Board,
    /// The same, without a move.
    QuietBoard,
    /// The stones of a Swap2 opening, in turn.
    Swap2,
    Blocks,
    Unblocks,
}

/// The most characters of a line that are quoted back.
const QUOTED: usize = 40;

impl Command {
    /// Whether only Yixin-Board sends it.
    pub fn is_yixins(&self) -> bool {
        use Command::*;
        match self {
            List(listing) => !matches!(listing, Listing::Board | Listing::Swap2),
            Stop | ShowForbidden | ShowInfo | SearchDefences | ClearTables | ClearBlocks => true,
            other => matches!(other, Ignored | YixinStart(_) | Best(_) | Balance(..) | SwapStep(_)),
        }
    }

    pub fn read(line: &str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim().to_ascii_lowercase();
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        match (name, numbers(rest).as_deref()) {
            ("", _) => Self::Blank,
            ("start", Some(&[side])) => Self::Start([side; 2]),
            ("start", Some(&[width, height])) if !rest.contains(',') => {
                Self::YixinStart([width, height])
            }
            ("start" | "rectstart", Some(&[one, other])) => Self::Start([one, other]),
            ("start", _) => Self::Garbled("START takes the size of the board, such as 15"),
            ("rectstart", _) => {
                Self::Garbled("RECTSTART takes a width and a height, such as 20,15")
            }
            ("takeback", Some(&[one, other])) => Self::Takeback([one, other]),
            ("turn", Some(&[one, other])) => Self::Turn([one, other]),
            ("turn" | "takeback", _) => Self::Garbled("a cell is two numbers from 0, such as 7,7"),
            ("restart", _) => Self::Restart,
            ("begin", _) => Self::Begin,
            ("board", _) => Self::List(Listing::Board),
            ("yxboard", _) => Self::List(Listing::QuietBoard),
            ("swap2board", _) => Self::List(Listing::Swap2),
            ("yxblock", _) => Self::List(Listing::Blocks),
            ("yxblockundo", _) => Self::List(Listing::Unblocks),
            ("yxblockreset", _) => Self::ClearBlocks,
            ("yxnbest", Some(&[count])) if count > 0 => Self::Best(count),
            ("yxnbest", _) => Self::Garbled("yxnbest takes a number of moves, such as 5"),
            ("yxbalanceone" | "yxbalancetwo", _) => match rest.trim() {
                "" => Ok(0),
                value => value.parse(),
            }
            .map_or(Self::Garbled("a balance takes a value, such as 0 or -50"), |value| {
                Self::Balance(if name.ends_with("one") { 1 } else { 2 }, value)
            }),
            ("yxswap2step1", _) => Self::SwapStep(1),
            ("yxswap2step2", _) => Self::SwapStep(2),
            ("yxswap2step3", _) => Self::SwapStep(3),
            ("done", _) => Self::Done,
            ("info", _) => {
                let (key, value) =
                    rest.trim().split_once(char::is_whitespace).unwrap_or((rest, ""));
                Self::Info(key.into(), value.trim().into())
            }
            ("about", _) => Self::About,
            ("end", _) => Self::End,
            ("yxstop", _) => Self::Stop,
            ("yxshowforbid", _) => Self::ShowForbidden,
            ("yxshowinfo", _) => Self::ShowInfo,
            ("yxsearchdefend", _) => Self::SearchDefences,
            ("yxhashclear", _) => Self::ClearTables,
            _ if name.starts_with("yx") => Self::Ignored,
            _ if let Some(numbers) = numbers(&line) => Self::Numbers(numbers),
            _ => Self::Unknown(plain(&String::from_iter(line.chars().take(QUOTED)))),
        }
    }
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    let words = text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect()
}
