//! Running the model on one position after another.

use super::layout::{
    BASE, DENSE, GATE, MOST_FEATURE, MOST_SIGHT, POOL, QUERY, REACH, SIGHT, USUAL_WORK, WORK, point,
};
use super::{Field, Model, Row, WIDTH};
use crate::bits::BitSet;
use crate::rules::{CellSet, Game, Player};

const FEATURE_POINT: u32 = point(BASE);
const DENSE_POINT: u32 = point(DENSE);
const FEATURE_CAP: i16 = MOST_FEATURE << FEATURE_POINT;

/// What the model has worked out for the last position. A search goes on to one that differs in a
/// few stones, so only what sees those is worked out again.
pub(crate) struct Accumulator {
    rule_row: usize,
    stones: [CellSet; 2],
    field: Field,
    /// For each place. A stone and the margin have none.
    sights: Vec<Row>,
    /// The places whose sight is out of date.
    is_stale: Vec<bool>,
    /// The notable cells, and their features.
    cells: Vec<u16>,
    features: Vec<Row>,
    query: Row,
}

impl Accumulator {
    /// An accumulator for the turns of `mover`, if the model knows the game.
    pub fn new(game: Game, mover: Player) -> Option<Self> {
        let (rule_row, field) = (Model::rule_row(game, mover)?, Field::new(game));
        Some(Self {
            rule_row,
            stones: [CellSet::EMPTY; 2],
            sights: vec![Row::ZERO; field.size()],
            is_stale: vec![true; field.size()],
            field,
            cells: Vec::with_capacity(game.area()),
            features: Vec::with_capacity(game.area()),
            query: Row::ZERO,
        })
    }

    /// The logarithm of the work that it takes to prove a win for the attacker, who is to move and
    /// has the first set of stones. An accumulator serves one model.
    #[inline(always)]
    pub fn evaluate<Cells: BitSet>(
        &mut self,
        model: &Model,
        stones: [Cells; 2],
        empty: Cells,
    ) -> f32 {
        self.follow(stones);
        self.cells.clear();
        for cell in empty.iter() {
            let place = self.field.place(cell);
            if std::mem::take(&mut self.is_stale[place]) {
                self.sights[place] = self.sight(model, place);
            }
            if self.field.is_notable(place) {
                self.cells.push(cell as u16);
            }
        }

        self.features.clear();
        let (mut sums, mut most) = ([0_u16; WIDTH], Row::ZERO);
        for index in 0..self.cells.len() {
            let features = self.features_at(model, self.field.place(self.cells[index].into()));
            for (sum, feature) in sums.iter_mut().zip(features.0) {
                *sum = sum.saturating_add(feature as u16);
            }
            most = most.zip(&features, i16::max);
            self.features.push(features);
        }
        let mut pooled = Row::ZERO;
        for (pooled, sum) in pooled.0.iter_mut().zip(sums) {
            *pooled = (sum / POOL as u16) as i16;
        }

        let (rows, mut dense) = (&model.0, Row::ZERO);
        for (index, output) in dense.0.iter_mut().enumerate() {
            let weights = &rows[DENSE + 2 * index..];
            let sum = pooled.dot(&weights[0]).wrapping_add(most.dot(&weights[1])) >> FEATURE_POINT;
            let sum =
                (sum + i32::from(rows[self.rule_row].0[index])) >> (DENSE_POINT - FEATURE_POINT);
            *output = sum.clamp(0, FEATURE_CAP.into()) as i16;
        }
        for (index, number) in self.query.0.iter_mut().enumerate() {
            let sum = (dense.dot(&rows[QUERY + index]) >> FEATURE_POINT)
                + i32::from(rows[QUERY + WIDTH].0[index]);
            *number = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        USUAL_WORK + real(dense.dot(&rows[WORK]))
    }

    /// The notable cells of the last position, each with the logarithm of its odds to be the move
    /// that wins.
    #[inline(always)]
    pub fn moves(&self) -> impl Iterator<Item = (usize, f32)> {
        self.cells.iter().zip(&self.features).map(
            #[inline(always)]
            |(&cell, features)| (cell.into(), real(features.dot(&self.query))),
        )
    }

    /// Moves the stones to where they are now.
    #[inline(always)]
    fn follow<Cells: BitSet>(&mut self, stones: [Cells; 2]) {
        for (side, now) in stones.into_iter().enumerate() {
            for cell in (now ^ self.stones[side].resize()).iter() {
                let (place, is_stale) = (self.field.place(cell), &mut self.is_stale);
                self.field.toggle(side, cell, |near| is_stale[near] = true);
                (self.sights[place], self.is_stale[place]) = (Row::ZERO, true);
            }
            self.stones[side] = now.resize();
        }
    }

    #[inline(always)]
    fn sight(&self, model: &Model, place: usize) -> Row {
        let mut sum = Row::ZERO;
        for row in self.field.rows(place).as_flattened() {
            sum = sum.plus(&model.0[row + SIGHT]);
        }
        sum.clamped(MOST_SIGHT << point(SIGHT))
    }

    #[inline(always)]
    fn features_at(&self, model: &Model, place: usize) -> Row {
        const { assert!(point(SIGHT) + point(GATE) - 16 == FEATURE_POINT) };
        let mut sum = Row::ZERO;
        for ([ours, theirs], step) in self.field.rows(place).into_iter().zip(self.field.steps()) {
            let (ours, theirs) = (&model.0[ours..ours + 3], &model.0[theirs..theirs + 3]);
            let line = &self.sights[place - REACH * step..=place + REACH * step];
            let mut near = Row::ZERO;
            for far in 0..REACH {
                near = near.plus(&line[far * step]).plus(&line[line.len() - 1 - far * step]);
            }
            let gated = near.zip(&ours[GATE].plus(&theirs[GATE]), |near, gate| {
                ((i32::from(near) * i32::from(gate)) >> 16) as i16
            });
            sum = sum.plus(&ours[BASE]).plus(&theirs[BASE]).plus(&gated);
        }
        sum.clamped(FEATURE_CAP)
    }
}

/// The product of features and dense weights, as a number.
#[inline(always)]
fn real(product: i32) -> f32 {
    product as f32 / (1 << (FEATURE_POINT + DENSE_POINT)) as f32
}

/// The compiler makes a few vector instructions of each of these.
impl Row {
    const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    fn zip(mut self, other: &Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for index in 0..WIDTH {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }

    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }

    #[inline(always)]
    fn clamped(self, most: i16) -> Self {
        self.zip(&Self::ZERO, i16::max).zip(&Self([most; WIDTH]), i16::min)
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> i32 {
        let mut sum = 0_i32;
        for index in 0..WIDTH {
            sum = sum.wrapping_add(i32::from(self.0[index]) * i32::from(other.0[index]));
        }
        sum
    }
}
