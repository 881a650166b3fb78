//! From gradients to steps: Muon (Jordan and others, 2024) for the inner matrices, and Adam (Kingma
//! and Ba, 2015) for all else.

use super::layout::dense::QUERY;
use super::layout::{GATES, MATRICES, OFFSETS, ROWS, WIDTH};
use super::row::{Row, add_product, add_transposed_product};

/// The matrices from here on give the outputs.
const OUTPUTS: usize = MATRICES + QUERY * 2 * WIDTH;

pub struct Optimiser {
    means: Vec<Row>,
    squares: Vec<Row>,
    steps: i32,
}

impl Optimiser {
    pub fn new() -> Self {
        Self { means: vec![Row::ZERO; ROWS], squares: vec![Row::ZERO; ROWS], steps: 0 }
    }

    /// What to take from the weights, at a rate of 1.
    pub fn step(&mut self, gradients: &[Row]) -> Vec<Row> {
        self.steps += 1;
        let (warmth, mut steps) = (1.0 - 0.995_f32.powi(self.steps), gradients.to_vec());
        for (row, step) in steps.iter_mut().enumerate() {
            // The tiny terms keep the numbers of a view that is never seen from becoming subnormal.
            let (mean, square) = (&mut self.means[row], &mut self.squares[row]);
            *mean = *mean * 0.9 + *step * 0.1 + Row::splat(1e-20);
            *square = *square * 0.995 + *step * *step * 0.005 + Row::splat(1e-20);
            let adam = |size: f32| {
                mean.zip(*square, |it, square| it * size / ((square / warmth).sqrt() + 1e-3))
            };
            *step = match row {
                ..OFFSETS => adam(0.4),
                GATES..MATRICES => adam(0.25),
                MATRICES..OUTPUTS => *mean * 0.9 + *step * 0.1,
                _ => adam(0.5),
            };
        }
        steps[MATRICES..OUTPUTS].chunks_mut(2 * WIDTH).for_each(orthogonalise);
        steps
    }
}

/// Brings all singular values of a matrix near 1, by the iteration of Newton and Schulz.
fn orthogonalise(matrix: &mut [Row]) {
    let size = matrix.iter().map(|row| row.dot(*row)).sum::<f32>().sqrt() + 1e-9;
    matrix.iter_mut().for_each(|row| {
        *row = (*row * size.recip()).where_positive(*row * *row - Row::splat(1e-12 * size * size))
    });
    for _ in 0..5 {
        let mut square = [Row::ZERO; WIDTH];
        add_transposed_product(&mut square, matrix, matrix);
        let mut factor = square.map(|row| row * -4.775);
        add_product(&mut factor, &square.map(|row| row * 2.0315), &square);
        let before = matrix.to_vec();
        matrix.iter_mut().for_each(|row| *row = *row * 3.4445);
        add_product(matrix, &before, &factor);
    }
}
