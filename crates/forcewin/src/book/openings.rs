//! An outline as an opening book: the winner's move in each of its hard positions.
//!
//! `docs/long-runs.md` has the format. The text is not indexed, as that would take longer than most
//! searches. It is scanned, and a line is dropped at its first stone that the position lacks.

use crate::proof::leads;
use crate::rules::{Cell, Player, Position, Symmetry};

/// The hints and leads of the outline of x's win on the empty board of a game.
pub(crate) struct Openings(pub &'static str);

/// What an outline says about a position.
#[derive(Debug, PartialEq)]
pub(crate) enum Known {
    /// x is to move, and wins with this move.
    Wins(Cell),
    /// o is to move, and loses.
    Loses,
}

impl Openings {
    pub fn look_up(&self, position: &Position) -> Option<Known> {
        let mut path = Path::new(position);
        let mut hint = 0;
        for line in self.0.lines() {
            let (kept, names) = match line.strip_prefix('+') {
                Some(_) if path.fitting() < hint => continue,
                Some(lead) => leads::split(lead).map(|(kept, names)| (hint + kept, names))?,
                None => {
                    hint = line.split(' ').count();
                    (0, line)
                }
            };
            if let Some(known) = path.follow(kept, names) {
                return Some(known);
            }
        }
        None
    }
}

/// The start of a line of moves, as far as its stones are in a position.
struct Path<'a> {
    position: &'a Position,
    symmetries: Vec<Symmetry>,
    /// Before the first move and after each: the symmetries under which the stones fit, one bit
    /// each, and how many of the position's stones are left over.
    steps: Vec<(u8, usize)>,
}

impl<'a> Path<'a> {
    fn new(position: &'a Position) -> Self {
        let symmetries = Vec::from_iter(Symmetry::all(position.game()));
        let all = u8::MAX >> (8 - symmetries.len());
        Self { position, symmetries, steps: vec![(all, position.stone_count())] }
    }

    /// How many moves fit.
    fn fitting(&self) -> usize {
        self.steps.len() - 1
    }

    /// Keeps so many moves, and adds those with these `names`. The last move of a line wins.
    fn follow(&mut self, kept: usize, names: &str) -> Option<Known> {
        let (position, game) = (self.position, self.position.game());
        self.steps.get(kept)?;
        self.steps.truncate(kept + 1);
        let mut names = names.split_ascii_whitespace().peekable();
        while let Some(name) = names.next() {
            let is_last = names.peek().is_none();
            let (cell, (fits, left)) = (game.cell_or_pass_named(name)?, self.steps[self.fitting()]);
            let side = if self.fitting().is_multiple_of(2) { Player::X } else { Player::O };
            let images = self.symmetries.iter().map(|symmetry| symmetry.cell(game, cell));
            let mut images = images.enumerate().filter(|(bit, _)| fits >> bit & 1 == 1);
            if is_last && left == 0 && position.turn() == Player::X {
                return images.next().map(|(_, image)| Known::Wins(image));
            } else if cell == Cell::PASS {
                self.steps.push((fits, left));
                continue;
            }
            let own = images.filter(|&(_, image)| position.stone(image) == Some(side));
            let fits = own.map(|(bit, _)| 1 << bit).reduce(|all, bit| all | bit)?;
            self.steps.push((fits, left - 1));
            if is_last && left == 1 && position.turn() == Player::O {
                return Some(Known::Loses);
            }
        }
        None
    }
}
