//! The fast paths. Each learns the text of a board that the general parser has accepted, and then
//! reads boards whose text differs from it in nothing but the cells' values. So every plain layout
//! is fast, and no fast path has an opinion of its own on what is valid.

mod skeleton;
mod stencil;

use fearless_simd::Level;

pub use self::skeleton::Skeleton;
pub use self::stencil::Stencil;

/// The longest text of a board that a fast path reads.
pub const MAX_TEXT: usize = 128;

/// A reader of boards that all look alike.
pub trait FastPath<P>: Sized {
    /// Takes the whole lines of one board, made of digits and [plain](is_plain) separators.
    fn learn(text: &[u8]) -> Option<Self>;

    /// Reads up to `most` boards from the start of `text`, and returns the bytes that they took.
    /// It may stop early, as it does near the end of `text`.
    fn read(&self, level: Level, text: &[u8], most: usize, boards: &mut Vec<P>) -> usize;
}

/// Whether a text is short, and means the same whatever its digits. Signs, points and `#` may not.
pub fn is_plain(text: &[u8]) -> bool {
    let plain = |byte: &u8| byte.is_ascii_digit() || b" \t\r\n,;[]\"".contains(byte);
    text.len() <= MAX_TEXT && text.iter().all(plain)
}
