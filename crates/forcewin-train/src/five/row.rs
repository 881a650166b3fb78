//! Rows of floats, and the two products of matrices that training spends its time in.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Mul, Sub};

use bytemuck::{Pod, Zeroable};
use wide::f32x16;

use super::layout::WIDTH;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Row([f32x16; WIDTH / 16]);

/// So many rows of a product are worked out at once, which keeps the processor's multipliers busy.
const BLOCK: usize = 128 / WIDTH;

impl Row {
    pub const ZERO: Self = Self([f32x16::ZERO; _]);

    #[inline(always)]
    pub fn new(numbers: [f32; WIDTH]) -> Self {
        bytemuck::cast(numbers)
    }

    #[inline(always)]
    pub fn splat(number: f32) -> Self {
        Self([f32x16::splat(number); _])
    }

    #[inline(always)]
    pub fn numbers(&self) -> &[f32; WIDTH] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32x16, f32x16) -> f32x16) -> Self {
        for part in 0..WIDTH / 16 {
            self.0[part] = combine(self.0[part], other.0[part]);
        }
        self
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, f32x16::fast_max)
    }

    #[inline(always)]
    pub fn clamp(self, least: f32, most: f32) -> Self {
        self.max(Self::splat(least)).zip(Self::splat(most), f32x16::fast_min)
    }

    #[inline(always)]
    pub fn positive(self) -> Self {
        self.max(Self::ZERO)
    }

    /// Zero wherever `other` is not positive.
    #[inline(always)]
    pub fn where_positive(self, other: Self) -> Self {
        self.zip(other, |numbers, other| numbers & other.simd_gt(f32x16::ZERO))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        (self * other).0.into_iter().sum::<f32x16>().reduce_add()
    }

    #[inline(always)]
    fn add_times(&mut self, other: &Self, factor: f32) {
        *self = self.zip(*other, |sums, it| it.mul_add(f32x16::splat(factor), sums));
    }
}

/// Adds the product of `rows` and a square `matrix` to `sums`.
pub fn add_product(sums: &mut [Row], rows: &[Row], matrix: &[Row]) {
    #[inline(always)]
    fn block<const N: usize>(sums: &mut [Row; N], rows: &[Row; N], matrix: &[Row]) {
        let mut own = *sums;
        for (at, weights) in matrix[..WIDTH].iter().enumerate() {
            for (own, row) in own.iter_mut().zip(rows) {
                own.add_times(weights, row.numbers()[at]);
            }
        }
        *sums = own;
    }
    let ((sums, last_sums), (rows, last_rows)) = (sums.as_chunks_mut(), rows.as_chunks());
    sums.iter_mut().zip(rows).for_each(|(sums, rows)| block::<BLOCK>(sums, rows, matrix));
    for (sum, row) in last_sums.iter_mut().zip(last_rows) {
        block(std::array::from_mut(sum), std::array::from_ref(row), matrix);
    }
}

/// Adds the product of the transpose of `left` and `right` to a square `matrix`.
pub fn add_transposed_product(matrix: &mut [Row], left: &[Row], right: &[Row]) {
    for (block, sums) in matrix[..WIDTH].as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut own = *sums;
        for (left, right) in left.iter().zip(right) {
            for (own, &factor) in own.iter_mut().zip(&left.numbers()[block * BLOCK..]) {
                own.add_times(right, factor);
            }
        }
        *sums = own;
    }
}

pub fn transposed(matrix: &[Row]) -> [Row; WIDTH] {
    from_fn(|row| Row::new(from_fn(|at| matrix[at].numbers()[row])))
}

macro_rules! number_by_number {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32x16::$method)
            }
        }
    )*};
}
number_by_number!(Add add, Sub sub, Mul mul);

impl Mul<f32> for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
