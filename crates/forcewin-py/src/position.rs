//! Games and positions, from text or from the cells of an array.

use forcewin::notation::Reader;
use forcewin::{Player, SetupError};
use pyo3::prelude::*;

use crate::words::{misread, refuse};

#[pyclass(frozen)]
pub struct Game(pub forcewin::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        name.parse().map(Self).map_err(refuse)
    }

    #[getter]
    fn name(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn columns(&self) -> usize {
        self.0.columns()
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    #[getter]
    fn gravity(&self) -> bool {
        self.0.has_gravity()
    }
}

#[pyclass(frozen)]
pub struct Position(pub forcewin::Position);

#[pymethods]
impl Position {
    #[staticmethod]
    fn read(
        text: &[u8],
        game: Option<&Game>,
        turn: Option<&str>,
        ply: Option<usize>,
    ) -> PyResult<Self> {
        let mut reader =
            Reader::new(text).game(game.map(|game| game.0)).turn(player(turn)?).ply(ply);
        let first = reader.next().ok_or_else(|| refuse("there is no position in the text"))?;
        let position = first.map_err(misread)?.position;
        match reader.next().transpose().map_err(misread)? {
            None => Ok(Self(position)),
            Some(next) => Err(refuse(format!("line {}: a second position starts here", next.line))),
        }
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
}

/// What the cells of an array mean: 0 is empty, 1 is x and anything else is o.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub game: forcewin::Game,
    turn: Option<Player>,
    /// Whether 1 stands for an observer, who may be either side.
    is_relative: bool,
}

impl Encoding {
    pub fn new(game: &Game, turn: Option<&str>, is_relative: bool) -> PyResult<Self> {
        Ok(Self { game: game.0, turn: player(turn)?, is_relative })
    }

    pub fn read(self, cells: &[u8]) -> Result<forcewin::Position, SetupError> {
        let with_first = |first: Player| {
            let stones = self.game.cells().zip(cells).filter(|(_, code)| **code != 0);
            let owner = |code: u8| if code == 1 { first } else { first.opponent() };
            forcewin::Position::from_stones(
                self.game,
                stones.map(|(cell, &code)| (cell, owner(code))),
                self.turn,
            )
        };
        match (self.is_relative, self.turn) {
            (false, _) => with_first(Player::X),
            (true, Some(turn)) => with_first(turn),
            // The observer is to move, which the counts must allow, unless the game is over.
            (true, None) => {
                let seen_by = |observer| {
                    let position = with_first(observer)?;
                    if position.turn() == observer || position.is_over() {
                        return Ok(position);
                    }
                    let count = |side| {
                        self.game.cells().filter(|&at| position.stone(at) == Some(side)).count()
                    };
                    Err(SetupError::Counts(count(Player::X), count(Player::O)))
                };
                seen_by(Player::X).or_else(|error| seen_by(Player::O).or(Err(error)))
            }
        }
    }
}

fn player(name: Option<&str>) -> PyResult<Option<Player>> {
    name.map(str::parse).transpose().map_err(refuse)
}
