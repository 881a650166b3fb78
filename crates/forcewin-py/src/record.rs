//! Games to review.

use forcewin::Move;
use pyo3::prelude::*;

use crate::game::Game;
use crate::moves::GivenMove;
use crate::position::{Text, only_entry};
use crate::words::refuse;

/// Legal moves from a start.
#[pyclass]
pub struct Record {
    pub start: forcewin::Position,
    pub moves: Vec<Move>,
    end: forcewin::Position,
    /// The line of its text on which it starts.
    pub line: usize,
}

#[pymethods]
impl Record {
    #[new]
    fn new(game: &Game) -> Self {
        let start = forcewin::Position::new(game.0);
        Self { end: start.clone(), start, moves: Vec::new(), line: 1 }
    }

    #[staticmethod]
    fn read(
        text: Text<'_>,
        game: Option<&Game>,
        rule: Option<&str>,
        ply: Option<usize>,
    ) -> PyResult<Self> {
        let entry = only_entry(text, game, rule, None, ply)?;
        if entry.moves.is_empty() {
            return Err(refuse(format!(
                "line {}: there are no moves to review; a single position is for explain()",
                entry.line
            )));
        }
        Ok(Self { start: entry.start, moves: entry.moves, end: entry.position, line: entry.line })
    }

    fn play(&mut self, given: GivenMove) -> PyResult<()> {
        let mv = given.find(&self.end)?;
        self.end = self.end.play(mv).map_err(refuse)?;
        self.moves.push(mv);
        Ok(())
    }

    fn __len__(&self) -> usize {
        self.moves.len()
    }
}
