//! The weights for all rules: as floats for fitting, and as files that the solver reads.

use std::array::from_fn;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use forcewin::internal::Model;
use forcewin::{Game, Player};

use super::layout::dense::{HIDDEN, QUERY};
use super::layout::{GATES, MATRICES, OFFSETS, ROWS, WIDTH, point};
use super::row::Row;
use crate::{Result, read, write};

/// The rows for each of [`Model::NAMES`].
#[derive(Clone)]
pub struct Weights(pub [Vec<Row>; 4]);

/// The same as the searches take them.
pub struct Models([Model; 4]);

impl Weights {
    /// A start for training, which is the same for every rule.
    pub fn random(random: &mut Rng) -> Self {
        let mut row = |row: usize| {
            let spread = match row {
                ..OFFSETS => 0.3,
                OFFSETS..GATES => 0.0,
                GATES..MATRICES => 0.15,
                _ if (HIDDEN..QUERY).contains(&((row - MATRICES) / (2 * WIDTH))) => {
                    (3.0 / WIDTH as f32).sqrt()
                }
                _ => (0.2 / WIDTH as f32).sqrt(),
            };
            Row::new(from_fn(|_| spread * (2.0 * random.f32() - 1.0)))
        };
        let rows = Vec::from_iter((0..ROWS).map(&mut row));
        Self(from_fn(|_| rows.clone()))
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let mut weights = Self(Default::default());
        for (rows, name) in weights.0.iter_mut().zip(Model::NAMES) {
            let path = folder.join(name).with_extension("bin");
            let bytes = read(&path)?;
            if bytes.len() != ROWS * 2 * WIDTH {
                return Err(format!("{} has weights of another layout", path.display()).into());
            }
            let numbers = bytes.as_chunks().0.as_chunks::<WIDTH>().0;
            *rows = Vec::from_iter(numbers.iter().enumerate().map(|(row, numbers)| {
                Row::new(numbers.map(|bytes| f32::from(i16::from_le_bytes(bytes)) / unit(row)))
            }));
        }
        Ok(weights)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        (self.0.iter().zip(Model::NAMES)).try_for_each(|(rows, name)| {
            write(&folder.join(name).with_extension("bin"), &bytes(rows))
        })
    }

    pub fn models(&self) -> Models {
        Models(from_fn(|at| Model::from_bytes(&bytes(&self.0[at])).expect("it has all rows")))
    }
}

impl Models {
    /// Those for x's turns and for o's in a game of five in a row.
    pub fn of(&self, game: Game) -> [&Model; 2] {
        [Player::X, Player::O].map(|side| &self.0[Model::number(game, side).expect("K is 5")])
    }
}

/// What stands for 1 in a row of a file.
fn unit(row: usize) -> f32 {
    (1 << point(row)) as f32
}

/// The largest weight that a file can hold in a row.
pub fn bound(row: usize) -> f32 {
    f32::from(i16::MAX) / unit(row)
}

fn bytes(rows: &[Row]) -> Vec<u8> {
    let numbers =
        rows.iter().enumerate().flat_map(|(row, numbers)| *(*numbers * unit(row)).numbers());
    numbers.flat_map(|number| (number.round() as i16).to_le_bytes()).collect()
}
