//! One game, with the checker, the truth and the dice that the tests use on it.

use fastrand::Rng;

use super::truth::Truth;
use super::{Cells, Stones};
use crate::board::Board;
use crate::citations::{Citations, Statement};
use crate::error::{Error, Result};
use crate::head::parse_game;
use crate::memory::Memory;
use crate::part::Part;
use crate::text::Text;

pub struct Trial {
    pub game: String,
    pub board: Board<1, 2>,
    pub truth: Truth,
    pub rng: Rng,
    pub must_win: bool,
}

impl Trial {
    pub fn new(game: &str) -> Self {
        Self {
            game: game.into(),
            board: Board::new(parse_game(game).unwrap()),
            truth: Truth::new(game),
            rng: Rng::with_seed(1),
            must_win: true,
        }
    }

    /// Runs `round` so many times on each of `games`, and gathers the proofs that it returns.
    pub fn repeat(
        rounds: usize,
        games: &str,
        round: impl Fn(&mut Self, &mut Vec<String>),
    ) -> Vec<String> {
        let mut accepted = Vec::new();
        let mut trials: Vec<_> = games.split_whitespace().map(Self::new).collect();
        for _ in 0..rounds {
            for trial in &mut trials {
                trial.truth.forget();
                round(trial, &mut accepted);
            }
        }
        accepted
    }

    /// What the checker yields when it reads all of `proof` by `rule`.
    pub fn check<T>(
        &self,
        proof: &str,
        rule: impl FnOnce(&mut Part<1, 2>) -> Result<T>,
    ) -> Result<T> {
        let proof = format!("{proof}\n");
        let mut input = proof.as_bytes();
        let text = &mut Text::new(&mut input);
        text.next_line()?;
        let (stones, must_win) = ([Cells::NONE; 2], self.must_win);
        let start =
            Statement { stones, prover: self.truth.prover, is_provers_turn: false, must_win };
        let (citations, memory) = (&mut Citations::default(), &mut Memory::new(1 << 20));
        let yielded = rule(&mut Part::new(text, &self.board, 2, start, citations, memory))?;
        text.finish().map(|()| yielded)
    }

    /// The cell for which a branch lacks a case, if that is what the checker complains of.
    pub fn uncovered(&self, error: &Error) -> Option<usize> {
        let cause = error.to_string();
        let (name, _) = cause.split_once(" is not covered")?;
        self.truth.all_cells.members().find(|&cell| self.name(cell) == name)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    pub fn shuffled(&mut self, cells: Cells) -> Vec<usize> {
        let mut cells: Vec<_> = cells.members().collect();
        self.rng.shuffle(&mut cells);
        cells
    }

    /// Mostly one of `likely`, but now and then any cell of the board.
    pub fn pick(&mut self, likely: Cells) -> usize {
        let strays = likely.is_empty() || self.one_in(10);
        let cells = if strays { self.truth.all_cells } else { likely };
        cells.members().nth(self.rng.usize(..cells.len())).unwrap()
    }

    /// The empty cells that would give the prover K in a row.
    pub fn threats(&self, prover: Cells, empty: Cells) -> Cells {
        let gaps = self.truth.lines.iter().map(|line| line.cells - prover);
        gaps.filter(|gaps| gaps.len() == 1).fold(Cells::NONE, |all, gap| all | gap) & empty
    }

    pub fn name(&self, cell: usize) -> String {
        self.board.game.name(cell)
    }

    pub fn names(&self, cells: Cells) -> String {
        cells.members().map(|cell| self.name(cell)).collect::<Vec<_>>().join(" ")
    }

    /// The board as a head gives it.
    pub fn diagram(&self, stones: Stones) -> String {
        let (x, o) = (stones[self.truth.black()], stones[1 - self.truth.black()]);
        let mark = |cell| {
            if x.has(cell) {
                "x"
            } else if o.has(cell) {
                "o"
            } else {
                "."
            }
        };
        let marks: Vec<_> = self.truth.all_cells.members().map(mark).collect();
        marks.rchunks(self.truth.columns).map(<[_]>::concat).collect::<Vec<_>>().join("/")
    }
}
