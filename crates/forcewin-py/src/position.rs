//! Positions, from text or from the cells of an array.

use std::path::PathBuf;

use forcewin::notation::{Entry, Reader};
use forcewin::{Player, SetupError};
use forcewin_view::diagram::{Diagram, Palette};
use forcewin_view::{json, naming, words};
use pyo3::prelude::*;

use crate::cells::{self, Encoding};
use crate::game::{Game, action};
use crate::moves::GivenMove;
use crate::words::{parsed, placed, refuse, warn};

/// Some bytes, and the name of their file if they have one.
type Text<'a> = (&'a [u8], PathBuf);

#[pyclass(frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub forcewin::Position);

#[pymethods]
impl Position {
    #[staticmethod]
    fn read(
        text: Text<'_>,
        game: Option<&Game>,
        rule: Option<&str>,
        turn: Option<&str>,
        ply: Option<usize>,
    ) -> PyResult<Self> {
        Ok(Self(only_entry(text, game, rule, parsed(turn)?, ply)?.position))
    }

    #[staticmethod]
    fn from_cells(
        cells: &[u8],
        game: &Game,
        turn: Option<&str>,
        is_relative: bool,
    ) -> PyResult<Self> {
        Encoding::new(game, turn, is_relative)?.read(cells).map(Self).map_err(|error| match error {
            SetupError::Counts(..) if is_relative => {
                refuse("by the numbers of stones, this is not the observation of the side to move")
            }
            SetupError::Counts(..) => {
                refuse(format!("{error}; to set up any position, pass turn=\"x\" or turn=\"o\""))
            }
            error => refuse(error),
        })
    }

    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game())
    }

    #[getter]
    fn board(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn turn(&self) -> String {
        self.0.turn().to_string()
    }

    #[getter]
    fn winner(&self) -> Option<String> {
        self.0.winner().map(|winner| winner.to_string())
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    #[getter]
    fn forbidden(&self) -> Vec<String> {
        json::names(self.0.game(), &Vec::from_iter(self.0.forbidden()))
    }

    #[getter]
    fn last_moves(&self) -> Vec<String> {
        json::names(self.0.game(), &self.0.closing_moves())
    }

    fn heading(&self) -> String {
        words::heading(&self.0)
    }

    fn cells(&self) -> Vec<u8> {
        cells::of(&self.0).collect()
    }

    fn diagram(&self) -> String {
        Diagram { position: &self.0, labels: &[], palette: &Palette::PLAIN }.to_string()
    }

    fn legal_moves(&self) -> Vec<(usize, String)> {
        let game = self.0.game();
        let named = self.0.legal_moves().map(|cell| (action(game, cell), game.move_name(cell)));
        let mut moves: Vec<_> = named.collect();
        moves.sort_unstable();
        moves
    }

    fn find(&self, given: GivenMove) -> PyResult<usize> {
        given.find(&self.0).map(|mv| self.0.game().index(mv))
    }

    fn play(&self, given: GivenMove) -> PyResult<Self> {
        self.0.play(given.find(&self.0)?).map(Self).map_err(refuse)
    }

    fn with_turn(&self, turn: &str) -> PyResult<Self> {
        self.0.with_turn(turn.parse().map_err(refuse)?).map(Self).map_err(refuse)
    }
}

/// A game to review: its first position, the index of each move, and the line on which it starts.
#[pyfunction]
pub fn read_record(
    text: Text<'_>,
    game: Option<&Game>,
    rule: Option<&str>,
    ply: Option<usize>,
) -> PyResult<(Position, Vec<usize>, usize)> {
    let Entry { start, moves, line, .. } = only_entry(text, game, rule, None, ply)?;
    if moves.is_empty() {
        let cause = "there are no moves to review; a single position is for explain()";
        return Err(refuse(format!("line {line}: {cause}")));
    }
    let indices = moves.iter().map(|&mv| start.game().index(mv)).collect();
    Ok((Position(start), indices, line))
}

/// The one position in `text`, with the moves that led to it.
fn only_entry(
    (text, name): Text<'_>,
    game: Option<&Game>,
    rule: Option<&str>,
    turn: Option<Player>,
    ply: Option<usize>,
) -> PyResult<Entry> {
    let (game, rule) = (game.map(|game| game.0), parsed(rule)?);
    let reader = Reader::new(text).file_name(name).game(game).rule(rule).turn(turn).ply(ply);
    let entry = reader.only().map_err(|error| refuse(placed(&error)))?;
    entry.warnings.iter().try_for_each(|warning| warn(&placed(warning)))?;
    entry.naming.into_iter().try_for_each(|it| warn(&naming::difference(it)))?;
    Ok(entry)
}
