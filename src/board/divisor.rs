//! Division by a number that stays the same.

/// A divisor with its reciprocal. A product with that is quicker than a division, and as exact for
/// numbers up to 2^32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Divisor {
    pub value: u64,
    inverse: u64,
}

impl Divisor {
    #[inline]
    pub fn new(value: u64) -> Self {
        Self { value, inverse: u64::MAX / value.max(1) }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub fn split(self, number: u32) -> (i64, i64) {
        // The reciprocal is rounded down, which the next number makes up for.
        let quotient = (((u128::from(number) + 1) * u128::from(self.inverse)) >> 64) as u64;
        (quotient as i64, (u64::from(number) - quotient * self.value) as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::Divisor;

    #[test]
    fn it_is_exact_at_the_extremes() {
        let extremes = [1, 2, 3, 641, 65_535, 65_536, 65_537, 1 << 31, u32::MAX - 1, u32::MAX];
        for value in extremes.map(i64::from).into_iter().chain([1 << 32]) {
            for number in extremes.into_iter().chain([0]) {
                let expected = (i64::from(number) / value, i64::from(number) % value);
                assert_eq!(Divisor::new(value as u64).split(number), expected);
            }
        }
    }
}
