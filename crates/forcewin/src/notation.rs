//! Reading games and positions from text.
//!
//! | Form | Example |
//! |---|---|
//! | Board, top row first | `o.../.ox./.xxx/xooo` |
//! | Diagram | one row a line, with or without coordinates and ruled lines |
//! | Array | `[[1,0,0],[0,2,0],[0,0,0]]`, or a JSON object with a `board` |
//! | Moves | `h8i9h9`, `1. h8 i9 2. h9`, or a link that holds them |
//! | Columns, with gravity | `4453` |
//! | Empty board | `empty` |
//! | Table | a header such as `moves,score`, and a position in each row |
//! | Judge file | `?` and a diagram for each board, then `$` |
//! | Record | `.psq`, SGF, PlayOK's text, Yixin's `.sav`, a RenLib library, or RenjuNet's database |
//!
//! [`parse`] reads one position and [`Reader`] a stream of them. [`JudgeReader`] reads the input
//! of the contest problem "Find the Winning Move", and [`StrictCheck`] validates it.

pub use forcewin_judge::{Case, JudgeReader, StrictCheck};
pub use forcewin_notation::{Entry, Naming, ReadError, Reader, Remedy, Setting, parse};
pub use forcewin_solver::{ParseGameError, ParsePlayerError, WinRule};
