//! The boards that a program is given.

use std::iter;

use forcewin::internal::Symmetry;
use forcewin::{Position, Solver};
use forcewin_analysis::deal::{Dealer, Style, most_pairs};
use forcewin_analysis::random::Random;

use super::pace;
use crate::aim::{Aim, Aimer};
use crate::case::{Case, FEWEST_PAIRS};
use crate::lines::Lines;
use crate::twin::Likeness;

/// Boards that belong in one input, in this order.
pub type Group = Vec<Case>;

/// Boards of four stones have no win, and take a plain search the longest, so they come last.
const USUAL_PAIRS: usize = FEWEST_PAIRS + 1;

/// The cases for each aim: enough to name a mistake by.
const ROUNDS: usize = 4;

/// The stones a side on random boards. A plain search spends most of its time on the few with three.
const RANDOM_PAIRS: [usize; 24] =
    [3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 7, 7, 7];

const EMPTIEST_GROUPS: usize = 100;

pub struct Plan<'a> {
    lines: &'a Lines,
    dealer: Dealer,
    random: Random,
    solver: Solver,
}

impl<'a> Plan<'a> {
    pub fn new(lines: &'a Lines, seed: u64) -> Self {
        Self {
            lines,
            dealer: Dealer::new(lines.game),
            random: Random::new(seed),
            solver: Solver::new(),
        }
    }

    /// Cases for the known mistakes, the quickest to search first.
    pub fn aimed(&mut self) -> Vec<Group> {
        let mut aimer = Aimer::new(self.lines, self.random.bits(), USUAL_PAIRS);
        let aims = Aim::all(self.lines.game).repeat(ROUNDS);
        let found = aims.into_iter().filter_map(|aim| aimer.find(aim));
        let mut groups: Vec<_> = found.map(|boards| self.solve(boards)).collect();
        groups.sort_by_key(|group| pace::weight(group));
        groups
    }

    /// About `count` boards for mistakes that have no model, many of them related to the one before.
    pub fn random(&mut self, count: usize) -> impl Iterator<Item = Group> {
        let mut dealt = 0;
        iter::from_fn(move || {
            let boards = (dealt < count).then(|| self.related_boards())?;
            dealt += boards.len();
            Some(self.solve(boards))
        })
    }

    /// Boards of four stones. Each stands between two crowded ones, because a program that skips the
    /// search on it may also skip resetting its state.
    pub fn emptiest(&mut self) -> impl Iterator<Item = Group> {
        (0..EMPTIEST_GROUPS).map(|_| {
            let crowded = most_pairs(self.lines.game) - 2;
            let boards = [crowded, FEWEST_PAIRS, crowded].map(|pairs| self.deal(pairs));
            self.solve(boards.into())
        })
    }

    fn related_boards(&mut self) -> Vec<Position> {
        let board = self.any_board();
        match self.random.below(16) {
            0 => vec![board.clone(), board],
            1 => vec![board.clone(), self.any_board(), board],
            2 => {
                let mut images: Vec<_> = Symmetry::images(&board).collect();
                vec![board, images.swap_remove(self.random.below(images.len()))]
            }
            3..=6 => {
                let likeness = Likeness::ALL[self.random.below(Likeness::ALL.len())];
                let twin = likeness.twin(&board, &mut self.random);
                let mut boards: Vec<_> = iter::once(board).chain(twin).collect();
                self.random.shuffle(&mut boards);
                boards
            }
            _ => vec![board],
        }
    }

    fn any_board(&mut self) -> Position {
        let pairs = RANDOM_PAIRS[self.random.below(RANDOM_PAIRS.len())];
        self.deal(pairs)
    }

    fn deal(&mut self, pairs: usize) -> Position {
        let style = Style { calm: self.random.one_in(4), clustered: false };
        self.dealer.deal(pairs, style, &mut self.random)
    }

    fn solve(&mut self, boards: Vec<Position>) -> Group {
        boards.into_iter().map(|board| solved(&mut self.solver, board)).collect()
    }
}

pub fn solved(solver: &mut Solver, position: Position) -> Case {
    let answer = solver.first_win(&position).expect("nothing stops the search of so small a board");
    Case { position, answer }
}
