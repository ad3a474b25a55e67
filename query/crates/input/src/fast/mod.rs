//! The fast paths. A template learns the text of a board that the general parser has accepted, and
//! then reads boards whose text differs from it in nothing but the cells' values. So every regular
//! layout is fast, and no fast path has an opinion of its own on what is valid: whatever does not
//! match goes to the general parser.

mod frame;
mod skeleton;
mod stencil;
pub mod tiles;

use std::num::NonZero;

use fearless_simd::{Level, Simd, dispatch};

use self::frame::Frame;
pub use self::frame::Picked;
use self::skeleton::LooseSkeleton;
pub use self::skeleton::Skeleton;
pub use self::stencil::Stencil;
use crate::fields::Delimiter;
use crate::lines::{self, MAX_LINE, Place};
use crate::parser::Stage;
use crate::puzzle::Puzzle;

/// The longest text of a board that a template learns.
const MAX_TEXT: usize = 256;
/// The misses in a row that unseat a template. After as many more, a loose one is tried.
const PATIENCE: u64 = 4;

/// The [plain](is_plain) text of one board.
pub struct Sample<'a> {
    text: &'a [u8],
    /// Whether one field of a row holds several of its cells.
    is_one_field: bool,
    /// Whether the file's delimiter is any blanks.
    by_blanks: bool,
}

/// A reader of boards that all look alike.
pub trait Template<P>:
    Copy + Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe
{
    fn learn(sample: &Sample) -> Option<Self>;

    /// The board that starts `text`, and the bytes that it took. Near the end it may find none.
    fn read<S: Simd>(&self, simd: S, text: &[u8]) -> Option<(P, usize)>;
}

/// Whether a text means the same whatever its cells. With a sign, an exponent, a comment or a point
/// that follows no digit, it may not.
fn is_plain(text: &[u8], separators: &[u8]) -> bool {
    let is_plain_at = |(at, byte): (usize, &u8)| match byte {
        b'.' => at > 0 && text[at - 1].is_ascii_digit(),
        _ => byte.is_ascii_digit() || b" \"".contains(byte) || separators.contains(byte),
    };
    text.len() <= MAX_TEXT && text.iter().enumerate().all(is_plain_at)
}

/// The places of the digits that are not decimals.
fn whole_digits(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut in_decimals = false;
    (0..text.len()).filter(move |&at| {
        in_decimals = text[at] == b'.' || in_decimals && text[at].is_ascii_digit();
        text[at].is_ascii_digit() && !in_decimals
    })
}

/// A template, and what it may be used for.
#[derive(Clone)]
struct Learnt<P: Puzzle> {
    template: Fit<P>,
    /// The parser's after each board.
    stage: Stage,
    extent: Extent,
}

#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "the other is as large")]
enum Fit<P: Puzzle> {
    Exact(P::Template),
    Loose(LooseSkeleton<P>),
}

#[derive(Clone, Copy)]
enum Extent {
    /// The template is all the text from one board to the next, with so many line ends.
    Whole { lines: u64 },
    /// The template is the picked columns of a row.
    Columns(Frame),
}

pub struct FastPath<P: Puzzle> {
    level: Option<Level>,
    learnt: Option<Box<Learnt<P>>>,
    /// The parser's stage after the last board, and the text since, cut off once it is too long.
    last_stage: Option<Stage>,
    recent: Vec<u8>,
    /// The boards that the general parser has read since the template last served for long.
    misses: u64,
    /// At so many misses it learns again.
    next_lesson: u64,
}

impl<P: Puzzle> FastPath<P> {
    pub fn new(level: Option<Level>) -> Self {
        Self {
            level,
            learnt: None,
            last_stage: None,
            recent: Vec::new(),
            misses: 0,
            next_lesson: 1,
        }
    }

    pub fn fork(&self) -> Self {
        Self { learnt: self.learnt.clone(), next_lesson: PATIENCE, ..Self::new(self.level) }
    }

    pub fn forget(&mut self) {
        *self = Self::new(self.level);
    }

    /// Takes note of text that the general parser has read.
    pub fn note(&mut self, text: &[u8]) {
        self.recent.extend(text.iter().take(MAX_TEXT + 1 - self.recent.len()));
    }

    /// Takes note that a board has ended, and may learn from it. With `has_columns`, only what was
    /// `picked` will do.
    pub fn learn(&mut self, stage: Stage, picked: Option<Picked>, has_columns: bool) {
        self.misses += 1;
        if self.misses >= self.next_lesson
            && self.level.is_some()
            && self.last_stage.is_some_and(|last| last.reads_like(&stage))
            && let Some((text, extent)) = match &picked {
                Some(picked) => {
                    Frame::learn(picked).map(|frame| (picked.cells, Extent::Columns(frame)))
                }
                None => self.whole().filter(|_| !has_columns),
            }
        {
            let sample = Sample {
                text,
                is_one_field: picked.is_some_and(|picked| picked.columns.clone().count() < 16),
                by_blanks: matches!(stage, Stage::Lines(dialect, _) if dialect.delimiter == Some(Delimiter::Blanks)),
            };
            let exact = || P::Template::learn(&sample).map(Fit::Exact);
            let loose = || LooseSkeleton::learn(&sample).map(Fit::Loose);
            let template = if self.misses < 2 * PATIENCE {
                exact().or_else(loose)
            } else {
                loose().or_else(exact)
            };
            if let Some(template) = template {
                self.learnt = Some(Box::new(Learnt { template, stage, extent }));
            }
            // Learning costs more than reading, so it gets rarer while it does not pay.
            self.next_lesson = 2 * self.misses;
        }
        self.last_stage = Some(stage);
        self.recent.clear();
    }

    /// The text since the board before, if a template can stand for it.
    fn whole(&self) -> Option<(&[u8], Extent)> {
        let text = &self.recent[..];
        // Two such texts in a row would share a line end.
        let joins_up = text.ends_with(b"\r") && text.contains(&b'\n');
        let is_fit = matches!(text.last(), Some(b'\n' | b'\r' | b']'))
            && !joins_up
            && is_plain(text, b"\t\r\n,;|[]");
        is_fit.then(|| (text, Extent::Whole { lines: Place::default().after(text).lines }))
    }

    #[inline]
    pub fn applies(&self, stage: &Stage) -> bool {
        self.learnt.as_ref().is_some_and(|learnt| stage.reads_like(&learnt.stage))
    }

    /// Reads the boards that start `text`, and notes in `row_ends` where each ends, before its line
    /// end. Returns the bytes that they took, the line ends in those, and the stage after them.
    pub fn read(
        &mut self,
        text: &[u8],
        boards: &mut Vec<P>,
        row_ends: Option<&mut Vec<usize>>,
    ) -> Option<(usize, u64, Stage)> {
        let (Some(level), Some(learnt)) = (self.level, &self.learnt) else { return None };
        let before = boards.len();
        boards.reserve(text.len() / 32);
        let taken = match learnt.template {
            // Bare Bubble boards take only a few cycles each, so they get a loop of their own.
            Fit::Exact(template)
                if P::ONE_DIGIT
                    && row_ends.is_none()
                    && matches!(learnt.extent, Extent::Whole { .. }) =>
            {
                read_bare(level, template, text, boards)
            }
            Fit::Exact(template) => {
                read_all(level, template, learnt.extent, text, boards, row_ends)
            }
            Fit::Loose(template) => {
                read_all(level, template, learnt.extent, text, boards, row_ends)
            }
        };
        let count = NonZero::new(boards.len() - before)?.get() as u64;
        let lines = match learnt.extent {
            Extent::Whole { lines } => count * lines,
            Extent::Columns(_) => Place::default().after(&text[..taken]).lines,
        };
        self.last_stage = Some(learnt.stage);
        self.recent.clear();
        if count > 2 {
            (self.misses, self.next_lesson) = (0, PATIENCE);
        }
        Some((taken, lines, learnt.stage))
    }
}

/// [`read_all`] for a template of the whole text, when the rows' ends are not wanted.
fn read_bare<P>(
    level: Level,
    template: impl Template<P>,
    text: &[u8],
    boards: &mut Vec<P>,
) -> usize {
    dispatch!(level, simd => {
        let (template, mut found, mut rest) = (template, std::mem::take(boards), text);
        while let Some((board, len)) = template.read(simd, rest) {
            found.push(board);
            rest = &rest[len..];
        }
        *boards = found;
        text.len() - rest.len()
    })
}

/// Returns the bytes that the boards took.
fn read_all<P>(
    level: Level,
    template: impl Template<P>,
    extent: Extent,
    text: &[u8],
    boards: &mut Vec<P>,
    row_ends: Option<&mut Vec<usize>>,
) -> usize {
    dispatch!(level, simd => {
        // Local copies can stay in registers.
        let (template, extent, mut row_ends) = (template, extent, row_ends);
        let (mut found, mut rest) = (std::mem::take(boards), text);
        loop {
            let cells = match extent {
                Extent::Whole { .. } => Some(rest),
                Extent::Columns(frame) => frame.skip_to_cells(simd, rest),
            };
            let Some((cells, (board, len))) = cells.zip(template.read(simd, cells.unwrap_or_default())) else { break };
            let after = match extent {
                Extent::Whole { .. } => Some(&cells[len..]),
                Extent::Columns(frame) => frame.skip_to_next_row(simd, &cells[len..]),
            };
            let Some(after) = after.filter(|after| rest.len() - after.len() <= MAX_LINE) else { break };
            found.push(board);
            rest = after;
            if let Some(ends) = &mut row_ends {
                ends.push(lines::without_end(&text[..text.len() - rest.len()]).len());
            }
        }
        *boards = found;
        text.len() - rest.len()
    })
}
