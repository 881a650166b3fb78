//! A row of numbers in fixed point. The compiler makes a few vector instructions of each operation.

use super::layout::WIDTH;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub [i16; WIDTH]);

impl Row {
    pub const ZERO: Self = Self([0; WIDTH]);

    pub fn from_bytes(bytes: &[u8; 2 * WIDTH]) -> Self {
        Self(std::array::from_fn(|at| i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]])))
    }

    /// Puts the numbers of two rows in pairs, which is how the processor multiplies them.
    pub fn interleave(rows: &mut [Self; 2]) {
        let old = *rows;
        for at in 0..2 * WIDTH {
            rows[at / WIDTH].0[at % WIDTH] = old[at % 2].0[at / 2];
        }
    }

    /// Wider numbers with so many more digits after the point, as nearly as they fit.
    #[inline(always)]
    pub fn narrowed(wide: &[i32], digits: u32) -> Self {
        let mut row = Self::ZERO;
        for (number, wide) in row.0.iter_mut().zip(&wide[..WIDTH]) {
            *number = (wide >> digits).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        row
    }

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for index in 0..WIDTH {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        self.zip(other, i16::saturating_add)
    }

    /// The products with factors that have 16 digits after the point.
    #[inline(always)]
    pub fn times(self, factors: &Self) -> Self {
        self.zip(factors, |number, factor| ((i32::from(number) * i32::from(factor)) >> 16) as i16)
    }

    #[inline(always)]
    pub fn positive(self) -> Self {
        self.zip(&Self::ZERO, i16::max)
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> i32 {
        let mut sum = 0_i32;
        for index in 0..WIDTH {
            sum = sum.wrapping_add(i32::from(self.0[index]) * i32::from(other.0[index]));
        }
        sum
    }
}
