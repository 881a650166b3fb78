//! Running the model on a position.

use super::layout::dense::{CONTEXT, FORECAST, HIDDEN, QUERY, UPDATE};
use super::layout::{
    BIASES, GATES, LINE_KINDS, MATRICES, MOST_FEATURE, OFFSETS, POINT, POOL, ROUNDS, USUAL_WORK,
    WIDTH, point,
};
use super::{Aim, Graph, Model, Row};
use crate::system::{Modern, PairProducts, Portable, Widest};

/// Room for any cell. With a power of two, a mask does for the check of an index.
const PLACES: usize = crate::rules::Game::MAX_CELLS.next_power_of_two();

/// What the model expects of a position, for the side to move. It is no result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Forecast {
    /// The logarithm of his odds in a game, with a draw as half a win.
    pub odds: f32,
    /// The logarithm of the nodes that a proof of his win would take.
    pub work: f32,
}

/// The model's working memory, which holds what it has made of the last position.
pub(crate) struct Activations {
    /// The cells that have features. Those of all others are zero.
    cells: Vec<u16>,
    /// For each cell of the board, its features and the sum of its lines' messages.
    state: Box<[[Row; 2]; PLACES]>,
    hidden: [Row; 2],
    scores: Vec<f32>,
    pub(super) widest: Option<Widest>,
    pub(super) modern: Option<Modern>,
}

/// Runs an expression with the best instructions. `$block` cells at once fill their registers.
macro_rules! with_the_best {
    ($self:ident, |$cpu:ident, $block:ident| $body:expr) => {
        match ($self.widest, $self.modern) {
            (Some($cpu), _) => with_the_best!($cpu, $block = 128 / WIDTH, $body),
            (_, Some($cpu)) => with_the_best!($cpu, $block = 64 / WIDTH, $body),
            _ => {
                let $cpu = Portable;
                with_the_best!($cpu, $block = 1, $body)
            }
        }
    };
    ($cpu:ident, $block:ident = $cells:expr, $body:expr) => {{
        #[allow(dead_code)]
        const $block: usize = $cells;
        crate::system::Cpu::run(
            $cpu,
            #[inline(always)]
            || $body,
        )
    }};
}

impl Activations {
    pub fn new() -> Self {
        let state = vec![[Row::ZERO; 2]; PLACES].into_boxed_slice().try_into();
        Self {
            cells: Vec::new(),
            state: state.ok().expect("it has that length"),
            hidden: [Row::ZERO; 2],
            scores: Vec::new(),
            widest: Widest::detect(),
            modern: Modern::detect(),
        }
    }

    pub fn evaluate(&mut self, model: &Model, graph: &Graph) -> Forecast {
        with_the_best!(self, |cpu, BLOCK| self.evaluate_with::<BLOCK>(cpu, model, graph))
    }

    /// The cells of the last position, each with the logarithm of its odds to be the move to make.
    /// That is the best one in a game if `for_play` is 1, and the one for a proof if it is 0.
    pub fn moves(&mut self, model: &Model, for_play: f32) -> impl Iterator<Item = (usize, f32)> {
        with_the_best!(self, |cpu, BLOCK| {
            let play = model.layer(cpu, QUERY + Aim::Play as usize, &self.hidden);
            let prove = model.layer(cpu, QUERY + Aim::Prove as usize, &self.hidden);
            let share = (256.0 * for_play) as i32;
            let query = play.zip(&prove, |play, prove| {
                ((i32::from(play) * share + i32::from(prove) * (256 - share)) >> 8) as i16
            });
            self.scores.resize(self.cells.len(), 0.0);
            for (score, &cell) in self.scores.iter_mut().zip(&self.cells) {
                *score = self.state[place(cell)][0].dot(&query) as f32 / (1 << (2 * POINT)) as f32;
            }
        });
        self.cells.iter().map(|&cell| cell.into()).zip(self.scores.iter().copied())
    }

    #[inline(always)]
    fn evaluate_with<const BLOCK: usize>(
        &mut self,
        cpu: impl PairProducts,
        model: &Model,
        graph: &Graph,
    ) -> Forecast {
        for &cell in &self.cells {
            self.state[place(cell)][0] = Row::ZERO;
        }
        self.cells.clone_from(&graph.cells);
        for (&cell, views) in graph.cells.iter().zip(&graph.views) {
            let mut sum = Row::ZERO;
            for &view in views {
                sum = sum.plus(&model.0[usize::from(view) % OFFSETS.next_power_of_two()]);
            }
            self.state[place(cell)] = [feature(sum), Row::ZERO];
        }
        for round in 0..ROUNDS {
            self.send_messages(model, round, graph);
            self.update::<BLOCK>(cpu, model, round);
        }
        self.hidden = self.pooled();
        for first in [HIDDEN, HIDDEN + 2] {
            let input = self.hidden;
            for half in 0..2 {
                self.hidden[half] = model.layer(cpu, first + half, &input).positive();
            }
        }
        let numbers = model.layer(cpu, FORECAST, &self.hidden).0;
        let [odds, work] = [0, 1].map(|at| f32::from(numbers[at]) / (1 << POINT) as f32);
        Forecast { odds, work: USUAL_WORK + work }
    }

    /// Each line tells each of its cells the sum of the others' features.
    #[inline(always)]
    fn send_messages(&mut self, model: &Model, round: usize, graph: &Graph) {
        for (kind, lines) in graph.lines.iter().enumerate() {
            let row = round * LINE_KINDS + kind;
            let (gate, offset) = (model.0[GATES + row], model.0[OFFSETS + row]);
            for line in lines {
                let mut sum = Row::ZERO;
                for &cell in line {
                    sum = sum.plus(&self.state[place(cell)][0]);
                }
                for &cell in line {
                    let [own, heard] = &mut self.state[place(cell)];
                    let others = sum.zip(own, i16::wrapping_sub);
                    *heard = heard.plus(&others.times(&gate).plus(&offset).positive());
                }
            }
        }
    }

    /// Works the messages into the features, and clears them.
    #[inline(always)]
    fn update<const BLOCK: usize>(&mut self, cpu: impl PairProducts, model: &Model, round: usize) {
        let context = model.layer(cpu, CONTEXT + round, &self.pooled());
        let bias = context.plus(&model.0[BIASES + UPDATE + round]);
        for block in self.cells.chunks(BLOCK) {
            // The last block is filled up with its last cell.
            let mut inputs = [&self.state[0]; BLOCK];
            for (at, input) in inputs.iter_mut().enumerate() {
                *input = &self.state[place(block[at.min(block.len() - 1)])];
            }
            let changes = model.products(cpu, UPDATE + round, inputs);
            for (&cell, change) in block.iter().zip(changes) {
                let state = &mut self.state[place(cell)];
                *state = [feature(change.plus(&bias).plus(&state[0])), Row::ZERO];
            }
        }
    }

    /// The sum of all cells' features, scaled down, and their maximum.
    #[inline(always)]
    fn pooled(&self) -> [Row; 2] {
        const { assert!(POOL == 16 * 4) };
        let (mut sum, mut most) = (Row::ZERO, Row::ZERO);
        for &cell in &self.cells {
            // Each is divided by 16, rounded, so that the sum fits in 16 bits.
            let features = &self.state[place(cell)][0];
            sum = sum
                .zip(features, |sum, it| (sum as u16).saturating_add((it as u16 + 8) / 16) as i16);
            most = most.zip(features, i16::max);
        }
        [sum.zip(&Row::ZERO, |sum, _| (sum as u16 / 4) as i16), most]
    }
}

impl Model {
    #[inline(always)]
    fn layer(&self, cpu: impl PairProducts, layer: usize, input: &[Row; 2]) -> Row {
        let [product] = self.products(cpu, layer, [input]);
        product.plus(&self.0[BIASES + layer])
    }

    /// The product of each input with a layer's matrix.
    #[inline(always)]
    fn products<const N: usize>(
        &self,
        cpu: impl PairProducts,
        layer: usize,
        inputs: [&[Row; 2]; N],
    ) -> [Row; N] {
        let matrix = &self.0[MATRICES + layer * 2 * WIDTH..][..2 * WIDTH];
        let mut sums = [[[0; 16]; WIDTH / 16]; N];
        for (half, matrix) in matrix.chunks_exact(WIDTH).enumerate() {
            for (at, rows) in matrix.as_chunks::<2>().0.iter().enumerate() {
                let weights: &[[i16; 32]; WIDTH / 16] = bytemuck::cast_ref(rows);
                for (sums, input) in sums.iter_mut().zip(inputs) {
                    let pair = input[half].0.as_chunks().0[at];
                    for (part, sums) in sums.iter_mut().enumerate() {
                        let weights = &weights[part];
                        *sums = cpu.add_pair_products(*sums, pair, weights);
                    }
                }
            }
        }
        let mut rows = [Row::ZERO; N];
        for (row, sums) in rows.iter_mut().zip(&sums) {
            *row = Row::narrowed(sums.as_flattened(), point(MATRICES));
        }
        rows
    }
}

#[inline(always)]
fn feature(row: Row) -> Row {
    row.positive().zip(&Row([MOST_FEATURE << POINT; WIDTH]), i16::min)
}

#[inline(always)]
fn place(cell: u16) -> usize {
    usize::from(cell) % PLACES
}
