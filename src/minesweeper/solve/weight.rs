//! Numbers of layouts. They are whole, and only ever added and multiplied, so floating point keeps
//! about fifteen digits of them, and is 0 only if the true count is, provided it never overflows.

use std::ops::{Add, AddAssign, Mul};

pub(super) trait Weight:
    Copy + Add<Output = Self> + AddAssign + Mul<Output = Self> + Into<WideFloat>
{
    const ZERO: Self;
    const ONE: Self;

    /// This weight times a modest positive `factor`.
    fn scaled(self, factor: f64) -> Self;
}

/// A plain float holds the layouts of this many cells.
pub(super) const FLOAT_CELLS: usize = 1_000;

impl Weight for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline]
    fn scaled(self, factor: f64) -> Self {
        self * factor
    }
}

/// A float with no limit on its size: `mantissa` × (2^256)^`scale`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WideFloat {
    /// 0, or from about 1 to 2^256.
    mantissa: f64,
    scale: i32,
}

const STEP: f64 = f64::from_bits((1023 + 256) << 52);

impl WideFloat {
    pub(crate) fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    pub(super) fn log2(self) -> f64 {
        self.mantissa.log2() + 256.0 * f64::from(self.scale)
    }

    /// This divided by `whole`, which is not 0.
    pub(crate) fn divided_by(self, whole: Self) -> f64 {
        match self.scale - whole.scale {
            0 => self.mantissa / whole.mantissa,
            steps => self.mantissa / whole.mantissa * STEP.powi(steps),
        }
    }

    #[inline]
    fn new(mantissa: f64, scale: i32) -> Self {
        if mantissa < STEP {
            Self { mantissa, scale }
        } else {
            Self { mantissa: mantissa / STEP, scale: scale + 1 }
        }
    }
}

impl Weight for WideFloat {
    const ZERO: Self = Self { mantissa: 0.0, scale: i32::MIN / 4 };
    const ONE: Self = Self { mantissa: 1.0, scale: 0 };

    #[inline]
    fn scaled(self, factor: f64) -> Self {
        match self.mantissa * factor {
            small @ f64::MIN_POSITIVE..1.0 => {
                Self { mantissa: small * STEP, scale: self.scale - 1 }
            }
            mantissa => Self::new(mantissa, self.scale),
        }
    }
}

impl From<f64> for WideFloat {
    fn from(value: f64) -> Self {
        let mut wide = if value == 0.0 { Self::ZERO } else { Self::new(value, 0) };
        while wide.mantissa >= STEP {
            wide = Self::new(wide.mantissa, wide.scale);
        }
        wide
    }
}

impl Add for WideFloat {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.scale >= other.scale { (self, other) } else { (other, self) };
        match large.scale - small.scale {
            0 => Self::new(large.mantissa + small.mantissa, large.scale),
            1 => Self::new(large.mantissa + small.mantissa / STEP, large.scale),
            _ => large,
        }
    }
}

impl AddAssign for WideFloat {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for WideFloat {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, (self.scale + other.scale).max(Self::ZERO.scale))
    }
}
