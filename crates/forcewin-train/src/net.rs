//! The model in floating point, forwards and backwards. `forcewin`'s `model` describes its steps.

use std::collections::HashMap;

use forcewin::Game;
use forcewin::internal::layout::{
    BASE, DENSE, EVEN, GATE, MOST_FEATURE, MOST_SIGHT, POOL, QUERY, REACH, ROWS, RULES, SIGHT,
    USUAL_WORK, WORK, point,
};
use forcewin::internal::{Field, Model, WIDTH};

use crate::sample::{Sample, Target};

pub type Row = [f32; WIDTH];

const ZERO: Row = [0.0; WIDTH];
/// The integer model's sums of features stop here.
const MOST_POOLED: f32 = (u16::MAX >> point(BASE)) as f32 / POOL as f32;

/// The weights, or their gradients.
#[derive(Clone)]
pub struct Net(pub Vec<Row>);

/// What was worked out for one sample, which the way back needs again.
#[derive(Default)]
pub struct Pass {
    /// The views of each empty board.
    boards: HashMap<Game, Field>,
    field: Option<Field>,
    empty: Vec<usize>,
    sights: Vec<Row>,
    cells: Vec<Notable>,
    pooled: [Row; 2],
    dense: Row,
    query: Row,
    sight_gradients: Vec<Row>,
}

struct Notable {
    cell: usize,
    /// The sum of the neighbours' sights, along each line.
    near: [Row; 4],
    features: Row,
    chance: f32,
    /// By how much that is more than the sample's.
    excess: f32,
}

/// How wrong the model is about the work or the chance, and about the move if one is known.
pub struct Loss {
    pub work: f32,
    pub choice: Option<f32>,
}

impl Net {
    pub fn zero() -> Self {
        Self(vec![ZERO; ROWS])
    }

    /// Every view starts out alike, so that one which is seldom seen does little harm.
    pub fn new(random: &mut fastrand::Rng) -> Self {
        let mut noise =
            |size: f32| -> Row { std::array::from_fn(|_| size * (2.0 * random.f32() - 1.0)) };
        let gate = noise(0.1);
        let row = |row: usize| match row {
            DENSE..RULES => noise(0.2),
            RULES..WORK => [0.1; WIDTH],
            WORK.. => noise(0.2),
            _ if row % 3 == GATE => gate,
            _ => noise(0.05).map(|number| number + 0.01),
        };
        Self((0..ROWS).map(row).collect())
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let row = |(row, bytes): (usize, &[u8])| {
            std::array::from_fn(|at| {
                f32::from(i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]])) / unit(row)
            })
        };
        Self(bytes.chunks_exact(2 * WIDTH).enumerate().map(row).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers =
            self.0.iter().enumerate().flat_map(|(row, numbers)| {
                numbers.map(|number| (number * unit(row)).round() as i16)
            });
        numbers.flat_map(i16::to_le_bytes).collect()
    }

    /// The largest weight in a row with which no integer overflows.
    pub fn bound(row: usize) -> f32 {
        if row >= DENSE { 4.0 } else { [7.9, 12.0, 0.99][row % 3] }
    }

    /// The logarithm of the work that the model foresees.
    pub fn forward(&self, sample: &Sample, pass: &mut Pass) -> f32 {
        let (game, rows) = (sample.game, &self.0);
        let board = pass.boards.entry(game).or_insert_with(|| Field::new(game));
        let field = pass.field.insert(board.clone());
        pass.empty.clear();
        for cell in 0..game.area() {
            match (0..2).find(|&side| sample.has_stone(side, cell)) {
                Some(side) => field.toggle(side, cell, |_| {}),
                None => pass.empty.push(cell),
            }
        }
        pass.sights.clear();
        pass.sights.resize(field.size(), ZERO);
        for place in pass.empty.iter().map(|&cell| field.place(cell)) {
            let sum = field
                .rows(place)
                .as_flattened()
                .iter()
                .fold(ZERO, |sum, row| plus(sum, &rows[row + SIGHT]));
            pass.sights[place] = clamped(sum, MOST_SIGHT.into());
        }

        pass.cells.clear();
        let [mut sums, mut most] = [ZERO; 2];
        for &cell in pass.empty.iter().filter(|&&cell| field.is_notable(field.place(cell))) {
            let (place, mut near, mut sum) = (field.place(cell), [ZERO; 4], ZERO);
            for (([ours, theirs], step), near) in
                field.rows(place).into_iter().zip(field.steps()).zip(&mut near)
            {
                *near = along(place, step).fold(ZERO, |sum, place| plus(sum, &pass.sights[place]));
                let gated =
                    zip(plus(rows[ours + GATE], &rows[theirs + GATE]), near, |gate, near| {
                        gate * near
                    });
                sum = plus(plus(plus(sum, &gated), &rows[ours + BASE]), &rows[theirs + BASE]);
            }
            let features = clamped(sum, MOST_FEATURE.into());
            (sums, most) = (plus(sums, &features), zip(most, &features, larger));
            pass.cells.push(Notable { cell, near, features, chance: 0.0, excess: 0.0 });
        }
        pass.pooled = [clamped(times(sums, 1.0 / f32::from(POOL)), MOST_POOLED), most];

        let bias = &rows[rule_row(sample)];
        let output = |at: usize| {
            bias[at]
                + dot(&pass.pooled[0], &rows[DENSE + 2 * at])
                + dot(&most, &rows[DENSE + 2 * at + 1])
        };
        pass.dense = clamped(std::array::from_fn(output), MOST_FEATURE.into());
        pass.query =
            std::array::from_fn(|at| rows[QUERY + WIDTH][at] + dot(&pass.dense, &rows[QUERY + at]));

        pass.cells
            .iter_mut()
            .for_each(|notable| notable.chance = dot(&notable.features, &pass.query));
        let best = pass.cells.iter().fold(f32::MIN, |best, notable| best.max(notable.chance));
        pass.cells
            .iter_mut()
            .for_each(|notable| notable.chance = (notable.chance - best).max(-30.0).exp());
        let total: f32 = pass.cells.iter().map(|notable| notable.chance).sum();
        pass.cells.iter_mut().for_each(|notable| notable.chance /= total);
        USUAL_WORK + dot(&pass.dense, &rows[WORK])
    }

    /// The loss on a sample, whose gradient is added to `gradients` if those are given.
    ///
    /// The logarithm of the work is taken to be logistic around the model's guess. A search that was
    /// given up says only that it is larger, as in survival analysis. A chance has the cross-entropy.
    pub fn learn(&self, sample: &Sample, pass: &mut Pass, gradients: Option<&mut Self>) -> Loss {
        let guess = self.forward(sample, pass);
        let logistic = |excess: f32| {
            (excess.max(0.0) + (-excess.abs()).exp().ln_1p(), 1.0 / (1.0 + (-excess).exp()))
        };
        let (work, gradient) = match sample.target {
            Target::Work(work) => {
                let (softplus, sigmoid) = logistic(work - guess);
                (2.0 * softplus - (work - guess), 1.0 - 2.0 * sigmoid)
            }
            Target::MoreWork(work) => {
                let (softplus, sigmoid) = logistic(work - guess);
                (softplus, -sigmoid)
            }
            Target::Chance(chance) => {
                let [even, scale] = EVEN;
                let (softplus, sigmoid) = logistic((even - guess) / scale);
                (scale * softplus - chance * (even - guess), chance - sigmoid)
            }
        };
        let share = |cell: usize| {
            let good = sample.moves.iter().find(|&&[good, _]| usize::from(good) == cell);
            good.map_or(0.0, |&[_, share]| f32::from(share))
        };
        pass.cells.iter_mut().for_each(|notable| notable.excess = share(notable.cell));
        let (total, mut choice) = (pass.cells.iter().map(|it| it.excess).sum::<f32>(), 0.0);
        for notable in pass.cells.iter_mut().filter(|_| total > 0.0) {
            let share = notable.excess / total;
            if share > 0.0 {
                choice -= share * notable.chance.ln();
            }
            notable.excess = notable.chance - share;
        }
        if let Some(gradients) = gradients {
            self.backward(sample, pass, gradient, &mut gradients.0);
        }
        Loss { work, choice: (total > 0.0).then_some(choice) }
    }

    fn backward(&self, sample: &Sample, pass: &mut Pass, work: f32, gradients: &mut [Row]) {
        let (rows, field) = (&self.0, pass.field.as_ref().expect("the way forward comes first"));
        let query =
            pass.cells.iter().fold(ZERO, |sum, cell| plus(sum, &times(cell.features, cell.excess)));
        add(&mut gradients[QUERY + WIDTH], &query);
        add(&mut gradients[WORK], &times(pass.dense, work));
        let mut dense = times(rows[WORK], work);
        for at in 0..WIDTH {
            add(&mut gradients[QUERY + at], &times(pass.dense, query[at]));
            add(&mut dense, &times(rows[QUERY + at], query[at]));
        }
        let dense = unclamped(dense, &pass.dense, MOST_FEATURE.into());
        add(&mut gradients[rule_row(sample)], &dense);
        let mut pooled = [ZERO; 2];
        for (at, kind) in (0..WIDTH).flat_map(|at| [(at, 0), (at, 1)]) {
            add(&mut gradients[DENSE + 2 * at + kind], &times(pass.pooled[kind], dense[at]));
            add(&mut pooled[kind], &times(rows[DENSE + 2 * at + kind], dense[at]));
        }
        let sums = times(unclamped(pooled[0], &pass.pooled[0], MOST_POOLED), 1.0 / f32::from(POOL));

        pass.sight_gradients.clear();
        pass.sight_gradients.resize(field.size(), ZERO);
        for Notable { cell, near, features, excess, .. } in &pass.cells {
            // The first cell that has a maximum takes all of its gradient.
            let most = zip(
                zip(*features, &pass.pooled[1], |own, most| f32::from(u8::from(own == most))),
                &pooled[1],
                |has, gradient| has * gradient,
            );
            pooled[1] = zip(pooled[1], &most, |gradient, taken| gradient - taken);
            let gradient = plus(plus(sums, &most), &times(pass.query, *excess));
            let (gradient, place) =
                (unclamped(gradient, features, MOST_FEATURE.into()), field.place(*cell));
            for (([ours, theirs], step), near) in
                field.rows(place).into_iter().zip(field.steps()).zip(near)
            {
                let gate = zip(gradient, near, |gradient, near| gradient * near);
                for row in [ours, theirs] {
                    add(&mut gradients[row + BASE], &gradient);
                    add(&mut gradients[row + GATE], &gate);
                }
                let sight = zip(
                    plus(rows[ours + GATE], &rows[theirs + GATE]),
                    &gradient,
                    |gate, gradient| gate * gradient,
                );
                along(place, step).for_each(|place| add(&mut pass.sight_gradients[place], &sight));
            }
        }
        for place in pass.empty.iter().map(|&cell| field.place(cell)) {
            let gradient =
                unclamped(pass.sight_gradients[place], &pass.sights[place], MOST_SIGHT.into());
            field
                .rows(place)
                .as_flattened()
                .iter()
                .for_each(|row| add(&mut gradients[row + SIGHT], &gradient));
        }
    }
}

fn rule_row(sample: &Sample) -> usize {
    Model::rule_row(sample.game, sample.mover).expect("the model knows the game")
}

fn unit(row: usize) -> f32 {
    (1 << point(row)) as f32
}

/// The neighbours whose sights a place heeds along one line.
#[inline(always)]
fn along(place: usize, step: usize) -> impl Iterator<Item = usize> {
    (0..2 * REACH).map(move |index| {
        if index < REACH { place - (index + 1) * step } else { place + (index + 1 - REACH) * step }
    })
}

#[inline(always)]
fn zip(mut row: Row, other: &Row, combine: impl Fn(f32, f32) -> f32) -> Row {
    for at in 0..WIDTH {
        row[at] = combine(row[at], other[at]);
    }
    row
}

#[inline(always)]
fn plus(row: Row, other: &Row) -> Row {
    zip(row, other, |one, other| one + other)
}

#[inline(always)]
fn add(row: &mut Row, other: &Row) {
    *row = plus(*row, other);
}

#[inline(always)]
fn times(row: Row, factor: f32) -> Row {
    zip(row, &ZERO, |number, _| number * factor)
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline(always)]
fn clamped(row: Row, most: f32) -> Row {
    zip(row, &ZERO, |number, zero| -larger(-larger(number, zero), -most))
}

/// The gradient before a clamp, from the gradient after it and its result.
#[inline(always)]
fn unclamped(gradient: Row, result: &Row, most: f32) -> Row {
    zip(
        gradient,
        result,
        |gradient, result| if (result > 0.0) & (result < most) { gradient } else { 0.0 },
    )
}

#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for at in 0..WIDTH {
        lanes[at % 8] += one[at] * other[at];
    }
    lanes.iter().sum()
}

#[cfg(test)]
mod tests {
    use forcewin::internal::outlook;
    use forcewin::notation;

    use super::*;

    const BUILT_IN: &[u8] = include_bytes!("../../forcewin-solver/src/model/weights/gomoku.bin");

    fn position() -> forcewin::Position {
        notation::parse("h8i9i7g9h9h7j8k8a3b3", Some(Game::GOMOKU), None).unwrap()
    }

    #[test]
    fn the_integer_model_gives_what_was_trained() {
        let (net, position) = (Net::from_bytes(BUILT_IN), position());
        assert_eq!(net.to_bytes(), BUILT_IN);
        let trained = net.forward(&Sample::new(&position, Target::Work(0.0)), &mut Pass::default());
        let [run, _] = outlook(&position).unwrap();
        assert!((trained - run).abs() < 0.3, "{trained} and {run}");
    }

    #[test]
    fn the_gradients_are_those_of_the_loss() {
        [Target::Work(7.0), Target::MoreWork(7.0), Target::Chance(0.3)]
            .into_iter()
            .for_each(check_gradients);
    }

    fn check_gradients(target: Target) {
        let (mut net, mut sample) =
            (Net::new(&mut fastrand::Rng::with_seed(1)), Sample::new(&position(), target));
        sample.moves[..2].copy_from_slice(&[[111, 200], [114, 50]]);
        let (pass, mut gradients) = (&mut Pass::default(), Net::zero());
        net.learn(&sample, pass, Some(&mut gradients));
        let mut loss = |net: &Net| {
            let Loss { work, choice } = net.learn(&sample, pass, None);
            work + choice.unwrap()
        };
        // A small step along the gradients of one kind of row changes the loss by their squares.
        let kinds = [SIGHT, BASE, GATE].map(|first| (first..DENSE).step_by(3));
        for rows in kinds
            .into_iter()
            .chain([DENSE..RULES, RULES..WORK, WORK..ROWS].map(|rows| rows.step_by(1)))
        {
            let size: f32 = rows.clone().map(|row| dot(&gradients.0[row], &gradients.0[row])).sum();
            let before = loss(&net);
            let kept = net.clone();
            rows.for_each(|row| add(&mut net.0[row], &times(gradients.0[row], 0.002 / size)));
            let change = loss(&net) - before;
            assert!((0.0017..0.0023).contains(&change), "{change}");
            net = kept;
        }
    }
}
