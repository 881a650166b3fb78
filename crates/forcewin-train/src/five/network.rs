//! The solver's model in floating point: the way forward, and the gradients on the way back.

use std::slice::{from_mut, from_ref};

use forcewin::Game;
use forcewin::internal::{Aim, Graph};

use super::layout::dense::{CONTEXT, FORECAST, HIDDEN, QUERY, UPDATE};
use super::layout::{
    BIASES, GATES, LINE_KINDS, MATRICES, MOST_FEATURE, OFFSETS, POOL, ROUNDS, USUAL_WORK, WIDTH,
};
use super::row::{Row, add_product, add_transposed_product, transposed};

/// One rule's weights, made ready for both ways.
pub struct Network<'a> {
    rows: &'a [Row],
    /// Each square half of each matrix, transposed.
    backwards: Vec<[Row; WIDTH]>,
}

/// What the model says of a position, or the gradients of a loss by those numbers.
#[derive(Default)]
pub struct Outputs {
    pub odds: f32,
    pub work: f32,
    /// For each cell of the graph.
    pub scores: Vec<f32>,
}

/// All that the way forward has worked out. The cells are numbered as in the graph, and one more
/// without features stands for all others.
#[derive(Default)]
pub struct Tape {
    lines: [Vec<[u16; 4]>; LINE_KINDS],
    /// Before each round, and after the last.
    features: [Vec<Row>; ROUNDS + 1],
    heard: [Vec<Row>; ROUNDS],
    pooled: Vec<[Row; 2]>,
    hidden: Vec<[Row; 2]>,
    /// Room for gradients: by the features after a round, by those before it, and by its messages.
    spare: [Vec<Row>; 3],
}

impl<'a> Network<'a> {
    pub fn new(rows: &'a [Row]) -> Self {
        Self { rows, backwards: rows[MATRICES..].chunks(WIDTH).map(transposed).collect() }
    }

    pub fn forward(&self, graph: &Graph, aim: Aim, tape: &mut Tape) -> Outputs {
        let cells = graph.cells.len();
        tape.start(graph);
        for (features, views) in tape.features[0].iter_mut().zip(&graph.views) {
            *features =
                capped(views.iter().fold(Row::ZERO, |sum, &it| sum + self.rows[it as usize]));
        }
        for round in 0..ROUNDS {
            let [before, after] = tape.features.get_disjoint_mut([round, round + 1]).unwrap();
            self.send_messages(round, &tape.lines, before, &mut tape.heard[round]);
            tape.pooled.push(pooled(before));
            let context = self.layer(CONTEXT + round, &tape.pooled[round]);
            let (bias, after) = (context + self.rows[BIASES + UPDATE + round], &mut after[..cells]);
            after.iter_mut().zip(&*before).for_each(|(after, before)| *after = *before + bias);
            for (half, input) in [&*before, &tape.heard[round]].into_iter().enumerate() {
                add_product(after, &input[..cells], &self.rows[matrix(UPDATE + round, half)..]);
            }
            after.iter_mut().for_each(|after| *after = capped(*after));
        }
        tape.hidden.push(pooled(&tape.features[ROUNDS]));
        for depth in 0..2 {
            let layer =
                |half| self.layer(HIDDEN + 2 * depth + half, &tape.hidden[depth]).positive();
            tape.hidden.push([0, 1].map(layer));
        }
        let [numbers, query] =
            [FORECAST, QUERY + aim as usize].map(|it| self.layer(it, &tape.hidden[2]));
        let scores = tape.features[ROUNDS][..cells].iter().map(|it| it.dot(query)).collect();
        Outputs { odds: numbers.numbers()[0], work: USUAL_WORK + numbers.numbers()[1], scores }
    }

    /// Adds to `sums` the gradients by the weights, given those `by` the outputs.
    pub fn backward(
        &self,
        graph: &Graph,
        aim: Aim,
        tape: &mut Tape,
        by: &Outputs,
        sums: &mut [Row],
    ) {
        let Tape { lines, features, heard, pooled, hidden, spare: [after, before, messages] } =
            tape;
        let (cells, query) = (graph.cells.len(), self.layer(QUERY + aim as usize, &hidden[2]));
        let (mut by_numbers, mut by_query) = ([0.0; WIDTH], Row::ZERO);
        by_numbers[..2].copy_from_slice(&[by.odds, by.work]);
        for ((after, features), &score) in after.iter_mut().zip(&features[ROUNDS]).zip(&by.scores) {
            (*after, by_query) = (query * score, by_query + *features * score);
        }
        let mut outputs = [(FORECAST, Row::new(by_numbers)), (QUERY + aim as usize, by_query)];
        for depth in (1..=2).rev() {
            let by_input = self.layers_back(&outputs, &hidden[depth], sums);
            let first = HIDDEN + 2 * (depth - 1);
            outputs = [0, 1].map(|it| (first + it, by_input[it].where_positive(hidden[depth][it])));
        }
        let by_pooled = self.layers_back(&outputs, &hidden[0], sums);
        pooled_back(by_pooled, hidden[0][1], &features[ROUNDS], &mut after[..cells]);

        for round in (0..ROUNDS).rev() {
            let mut by_bias = Row::ZERO;
            for cell in 0..cells {
                after[cell] = uncapped(after[cell], features[round + 1][cell]);
                (before[cell], messages[cell]) = (after[cell], Row::ZERO);
                by_bias += after[cell];
            }
            sums[BIASES + UPDATE + round] += by_bias;
            let halves = [(&features[round], &mut *before), (&heard[round], &mut *messages)];
            for (half, (input, by_input)) in halves.into_iter().enumerate() {
                let (layer, after) = (UPDATE + round, &after[..cells]);
                add_transposed_product(&mut sums[matrix(layer, half)..], input, after);
                add_product(&mut by_input[..cells], after, &self.backwards[2 * layer + half]);
            }
            let by_pooled = self.layers_back(&[(CONTEXT + round, by_bias)], &pooled[round], sums);
            pooled_back(by_pooled, pooled[round][1], &features[round], &mut before[..cells]);
            self.messages_back(round, lines, &features[round], messages, before, sums);
            std::mem::swap(after, before);
        }
        for ((views, by_features), features) in graph.views.iter().zip(&*after).zip(&features[0]) {
            let by_sum = uncapped(*by_features, *features);
            views.iter().for_each(|&view| sums[usize::from(view)] += by_sum);
        }
    }

    fn send_messages(
        &self,
        round: usize,
        lines: &[Vec<[u16; 4]>],
        features: &[Row],
        heard: &mut [Row],
    ) {
        for (lines, row) in lines.iter().zip(round * LINE_KINDS..) {
            let (gate, offset) = (self.rows[GATES + row], self.rows[OFFSETS + row]);
            for line in lines {
                let sum = line.iter().fold(Row::ZERO, |sum, &gap| sum + features[gap as usize]);
                for &gap in line {
                    let others = sum - features[gap as usize];
                    heard[gap as usize] += (others * gate + offset).positive();
                }
            }
        }
    }

    fn messages_back(
        &self,
        round: usize,
        lines: &[Vec<[u16; 4]>],
        features: &[Row],
        by_heard: &[Row],
        by_features: &mut [Row],
        sums: &mut [Row],
    ) {
        for (lines, row) in lines.iter().zip(round * LINE_KINDS..) {
            let (gate, offset) = (self.rows[GATES + row], self.rows[OFFSETS + row]);
            let (mut by_gate, mut by_offset) = (Row::ZERO, Row::ZERO);
            for line in lines {
                let sum = line.iter().fold(Row::ZERO, |sum, &gap| sum + features[gap as usize]);
                let (mut by_messages, mut by_all) = ([Row::ZERO; 4], Row::ZERO);
                for (&gap, by_message) in line.iter().zip(&mut by_messages) {
                    let others = sum - features[gap as usize];
                    *by_message = by_heard[gap as usize].where_positive(others * gate + offset);
                    by_gate += *by_message * others;
                    by_all += *by_message;
                }
                for (&gap, by_message) in line.iter().zip(by_messages) {
                    by_features[gap as usize] += (by_all - by_message) * gate;
                }
                by_offset += by_all;
            }
            sums[GATES + row] += by_gate;
            sums[OFFSETS + row] += by_offset;
        }
    }

    fn layer(&self, layer: usize, input: &[Row; 2]) -> Row {
        let mut output = self.rows[BIASES + layer];
        for (half, input) in input.iter().enumerate() {
            add_product(from_mut(&mut output), from_ref(input), &self.rows[matrix(layer, half)..]);
        }
        output
    }

    /// The gradients by the `input` of some layers, given those by their outputs.
    fn layers_back(&self, layers: &[(usize, Row)], input: &[Row; 2], sums: &mut [Row]) -> [Row; 2] {
        let mut by_input = [Row::ZERO; 2];
        for (layer, by_output) in layers {
            sums[BIASES + layer] += *by_output;
            for half in 0..2 {
                let (input, by_output) = (&input[half..=half], from_ref(by_output));
                add_transposed_product(&mut sums[matrix(*layer, half)..], input, by_output);
                add_product(
                    &mut by_input[half..=half],
                    by_output,
                    &self.backwards[2 * layer + half],
                );
            }
        }
        by_input
    }
}

impl Tape {
    fn start(&mut self, graph: &Graph) {
        let other = graph.cells.len() as u16;
        let mut numbers = [other; Game::MAX_CELLS];
        graph.cells.iter().zip(0..).for_each(|(&cell, number)| numbers[cell as usize] = number);
        for (lines, given) in self.lines.iter_mut().zip(&graph.lines) {
            lines.clear();
            for line in given {
                // A line has a stone, so its last cell can take the place of one without features.
                let [mut gaps @ .., last] = line.map(|cell| numbers[cell as usize]);
                let spare = gaps.map(|gap| gap == other);
                gaps[(u32::from_le_bytes(spare.map(u8::from)).trailing_zeros() as usize / 8)
                    .min(3)] ^= last ^ other;
                lines.push(gaps);
            }
        }
        for rows in self.features.iter_mut().chain(&mut self.heard).chain(&mut self.spare) {
            rows.clear();
            rows.resize(graph.cells.len() + 1, Row::ZERO);
        }
        self.pooled.clear();
        self.hidden.clear();
    }
}

/// The first row of a layer's weights for one half of its input.
fn matrix(layer: usize, half: usize) -> usize {
    MATRICES + (2 * layer + half) * WIDTH
}

#[inline(always)]
fn capped(row: Row) -> Row {
    row.clamp(0.0, MOST_FEATURE.into())
}

/// The gradients by the input of [`capped`], given those by its output.
#[inline(always)]
fn uncapped(by_output: Row, output: Row) -> Row {
    by_output.where_positive(output).where_positive(Row::splat(MOST_FEATURE.into()) - output)
}

fn pooled(features: &[Row]) -> [Row; 2] {
    let (mut sum, mut most) = (Row::ZERO, Row::ZERO);
    for &row in features {
        (sum, most) = (sum + row, most.max(row));
    }
    [sum * (POOL as f32).recip(), most]
}

/// The gradient by a maximum goes to the first cell that has it.
fn pooled_back(
    [by_sum, mut by_most]: [Row; 2],
    most: Row,
    features: &[Row],
    by_features: &mut [Row],
) {
    for (by_features, &features) in by_features.iter_mut().zip(features) {
        let left = by_most.where_positive(most - features);
        *by_features += by_sum * (POOL as f32).recip() + (by_most - left);
        by_most = left;
    }
}
