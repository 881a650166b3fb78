//! The known mistakes that show on a single board, and what a program with each one answers.

use std::fmt;

use forcewin::internal::Facts;
use forcewin::{Cell, Game, Position};

use super::case::{Case, Reply};
use super::lines::{Lines, Track};
use super::model::{Beliefs, Effort, Model, TooHard};

/// On a side longer than this, only the first and the last row or column are aimed at.
const SHORT_SIDE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    Fastest,
    IgnoresO,
    /// Sees o win with the reply to the first move, but no later.
    IgnoresCounterThreats,
    /// Gives up on boards with at most this many stones.
    FewStones(usize),
    Misses(Track),
    MissesDiagonals,
    SkipsLastCell,
    /// Calls a full board a draw, even if its last stone wins.
    FullIsDraw,
    DrawsWin,
    /// Sees only the wins that take at most this many moves.
    Horizon(usize),
    PrefersWinInOne,
    ColumnMajor,
    LastWin,
    Swapped,
    CountsFromOne,
    IgnoresGravity,
    IgnoresExact,
}

impl Mistake {
    /// The mistakes that can be made in `game`, the most usual first.
    pub fn all(game: Game) -> Vec<Self> {
        use Mistake::*;
        let mut all = vec![Fastest, IgnoresO, FewStones(2 * (game.k() - 1))];
        all.extend(Facts::of(game).stones_fall.then_some(IgnoresGravity));
        all.extend((!Facts::of(game).any_full_line_wins).then_some(IgnoresExact));
        if game.k() <= game.rows().min(game.columns()) {
            all.extend([Misses(Track::Falling), Misses(Track::Rising), MissesDiagonals]);
        }
        all.extend([SkipsLastCell, IgnoresCounterThreats, DrawsWin, ColumnMajor, Swapped]);
        // On an even board the last stone is o's.
        all.extend((game.area() % 2 == 1).then_some(FullIsDraw));
        all.extend([Horizon(3), Horizon(2), Horizon(1), PrefersWinInOne, LastWin, CountsFromOne]);
        let notable =
            |side: usize| (0..side).filter(move |&n| side <= SHORT_SIDE || n % (side - 1) == 0);
        if game.k() <= game.columns() {
            all.extend(notable(game.rows()).map(|row| Misses(Track::Row(row))));
        }
        if game.k() <= game.rows() {
            all.extend(notable(game.columns()).map(|column| Misses(Track::Column(column))));
        }
        all
    }

    /// What a program with this mistake answers, however long that takes to tell.
    pub fn predict(self, lines: &Lines, case: &Case) -> Reply {
        let reply = self.reply(lines, &case.position, case.answer, &mut Effort(u64::MAX));
        reply.expect("there is no limit")
    }

    /// What a program with this mistake answers where the right answer is `truth`.
    pub(super) fn reply(
        self,
        lines: &Lines,
        position: &Position,
        truth: Reply,
        effort: &mut Effort,
    ) -> Result<Reply, TooHard> {
        let game = lines.game;
        let correct = Beliefs::correct(game);
        let within = |moves: usize| Beliefs { x_sight: 2 * moves - 1, ..correct };
        let empty = game.area() - position.stone_count();
        let mut order: Vec<Cell> = game.cells().collect();
        match self {
            Self::ColumnMajor => order.sort_by_key(|cell| cell.column),
            Self::LastWin => order.reverse(),
            _ => {}
        }
        let mut search =
            |beliefs| Model::new(lines, position, beliefs, effort).first_win(order.iter().copied());
        match self {
            Self::IgnoresO => search(Beliefs { o_sight: 0, ..correct }),
            Self::IgnoresCounterThreats => search(Beliefs { o_sight: 2, ..correct }),
            Self::Misses(track) => search(Beliefs { blind_to: [Some(track), None], ..correct }),
            Self::MissesDiagonals => {
                search(Beliefs { blind_to: [Track::Falling, Track::Rising].map(Some), ..correct })
            }
            Self::DrawsWin => search(Beliefs { draws_win: true, ..correct }),
            Self::IgnoresGravity => search(Beliefs { gravity: false, ..correct }),
            Self::IgnoresExact => search(Beliefs { exact: false, ..correct }),
            // The other mistakes never make a win out of nothing.
            _ if truth.is_none() => Ok(None),
            Self::Fastest => {
                let mut tries = (1..=empty).map(|moves| search(within(moves)));
                tries.find(|found| !matches!(found, Ok(None))).unwrap_or(Ok(None))
            }
            Self::Horizon(moves) => search(within(moves)),
            Self::PrefersWinInOne => Ok(search(within(1))?.or(truth)),
            Self::FullIsDraw => search(Beliefs { x_sight: empty - 1, ..correct }),
            Self::ColumnMajor | Self::LastWin => search(correct),
            Self::FewStones(most) => Ok(truth.filter(|_| position.stone_count() > most)),
            Self::SkipsLastCell => Ok(truth.filter(|cell| Some(cell) != order.last())),
            Self::Swapped => Ok(truth.map(|cell| Cell::new(cell.column, cell.row))),
            Self::CountsFromOne => Ok(truth.map(|cell| Cell::new(cell.row + 1, cell.column + 1))),
        }
    }
}

/// A clause whose subject, "it", is the program.
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Fastest => "it gives the fastest win, not the first in board order",
            Self::IgnoresO => "it ignores o's wins, and plays on after o has completed a line",
            Self::IgnoresCounterThreats => {
                "it sees o win at once, but not o's later counter-threats"
            }
            Self::FewStones(most) => {
                return write!(f, "it takes boards of up to {most} stones to have no win");
            }
            Self::Misses(Track::Row(row)) => return write!(f, "it misses lines in row {row}"),
            Self::Misses(Track::Column(column)) => {
                return write!(f, "it misses lines in column {column}");
            }
            Self::Misses(Track::Falling) => "it misses the diagonal that falls from the top left",
            Self::Misses(Track::Rising) => "it misses the diagonal that rises from the bottom left",
            Self::MissesDiagonals => "it misses both diagonals",
            Self::SkipsLastCell => "it never tries the last cell as the first move",
            Self::FullIsDraw => "it calls a full board a draw, even if the last stone wins",
            Self::DrawsWin => "it counts a draw as a win for x",
            Self::Horizon(1) => "it finds only wins in one move",
            Self::Horizon(moves) => return write!(f, "it finds only wins in up to {moves} moves"),
            Self::PrefersWinInOne => "it takes a win in one move before an earlier, slower one",
            Self::ColumnMajor => "it tries the cells column by column, not row by row",
            Self::LastWin => "it gives the last winning cell, not the first",
            Self::Swapped => "it swaps rows and columns",
            Self::CountsFromOne => "it counts rows and columns from 1, not from 0",
            Self::IgnoresGravity => "it lets stones float",
            Self::IgnoresExact => "it lets a run longer than K win",
        })
    }
}
