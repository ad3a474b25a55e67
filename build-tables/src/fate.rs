//! What a click does to a corner whose value is not known.
//!
//! A drop that reaches a corner is absorbed or leaves the board next. So a corner affects a cascade
//! only by bursting, and one simulation serves every value that bursts at the same moment.

/// One corner's part in an outcome, in four bits.
///
/// | bits | the corner |
/// |---|---|
/// | 0 to 5 | is hit by that many drops and does not burst (after 4 it can only be empty) |
/// | 6 | is clicked and does not burst |
/// | `1nhh` | absorbs `hh` drops, then bursts when `n` + 1 more arrive together |
#[derive(Clone, Copy, Debug)]
pub struct Fate(pub u8);

impl Fate {
    /// Bursts at the first drop or click: `1nhh` with `n` and `hh` both 0.
    pub const BURSTS: Self = Self(1 << Self::BURSTS_SHIFT);
    /// The place of the bit that tells that the corner bursts.
    pub const BURSTS_SHIFT: u32 = 3;
    /// The place of the bit `n`.
    pub const TOGETHER_SHIFT: u32 = 2;

    /// What a corner of this `value` becomes, or `None` if that value cannot have this fate. With
    /// the fate "is hit by two drops and does not burst", 1 becomes 3, and 3 gives `None`.
    pub fn of(self, value: usize) -> Option<usize> {
        let bits = usize::from(self.0);
        let after = match bits {
            0..=5 if value == 0 => 0,
            0..=5 => value + bits,
            6 | 7 => value + 1,
            _ => {
                let before = value + bits % 4;
                let together = bits / 4 - 1;
                return (value > 0 && before < 5 && before + together >= 5).then_some(0);
            }
        };
        (after < 5).then_some(after)
    }
}

/// The fates of the four corners, in key order from the high nibble down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fates(pub u16);

impl Fates {
    /// No corner is touched, or one is clicked and does not burst.
    pub const NO_BURST: [Self; 5] = [Self(0), Self(0x6000), Self(0x600), Self(0x60), Self(0x6)];
}
