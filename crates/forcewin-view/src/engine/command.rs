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
    /// The start of a list of stones, and whether a move is to follow it.
    Board {
        wants_move: bool,
    },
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
    /// Any other command of Yixin-Board, which expects no answer.
    Ignored,
    /// A known command with the wrong words after it, and the right ones.
    Garbled(&'static str),
    Unknown(String),
}

/// The most characters of a line that are quoted back.
const QUOTED: usize = 40;

impl Command {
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
            ("board" | "yxboard", _) => Self::Board { wants_move: name == "board" },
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
