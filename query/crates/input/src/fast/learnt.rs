//! A template, with what the general parser would do for each board: count lines, note where the
//! answer goes, and move the file's state on.

use fearless_simd::Level;

use super::fixed_width::FixedWidth;
use super::other_columns::OtherColumns;
use super::run::{self, Coverage, TextTaken};
use super::sample::{Sample, is_plain};
use super::variable_width::{AnyBlanks, SameGaps};
use crate::batch::{Delimiter, Slot};
use crate::grammar::file::{BetweenBoards, File};
use crate::lines::{self, Place};
use crate::puzzle::{Boards, Game};
use crate::syntax::cells::Layout;
use crate::syntax::fields::{Columns, Fields, Quotes};

#[derive(Clone)]
pub struct Learnt {
    template: AnyTemplate,
    coverage: Coverage,
    /// The state that the file is in after each such board.
    state: BetweenBoards,
    /// With `--append`: the slot that each row gets, with `end` moved to the end of that row.
    slot: Option<Slot>,
}

#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "a parser holds only a few, and copies them")]
enum AnyTemplate {
    Bubble(FixedWidth),
    G2048(SameGaps),
    BubbleWithAnyBlanks(AnyBlanks),
    G2048WithAnyBlanks(AnyBlanks),
}

/// The boards that a template has read in one go, and the file's state after them.
pub struct Run {
    pub boards: u64,
    pub bytes: usize,
    pub lines: u64,
    pub state: BetweenBoards,
}

impl Learnt {
    /// Learns from the board that the file has just read. `recent` is all the text since the board
    /// before, with any blank lines, and `row` is its last line.
    pub fn learn(
        file: &File,
        state: BetweenBoards,
        recent: &[u8],
        row: &[u8],
        prefers_any_blanks: bool,
    ) -> Option<Self> {
        let columns = file.picker.columns();
        let (text, coverage) = match columns {
            Some(columns) => picked_columns(file, columns, lines::without_end(row))?,
            None => whole_text(recent)?,
        };
        let delimiter = state.dialect().and_then(|dialect| dialect.delimiter);
        let sample = Sample {
            text,
            is_one_field: columns.is_some_and(|columns| columns.len() < 16),
            by_blanks: delimiter == Some(Delimiter::Blanks),
            is_echoed: file.is_echoed(),
        };
        let template = AnyTemplate::learn(file.game, &sample, prefers_any_blanks)?;

        let slot = file.out.slots.last().copied();
        let row_end = lines::without_end(&file.out.text).len();
        let is_answer_at_end = slot.is_none_or(|slot| slot.end == row_end);
        is_answer_at_end.then_some(Self { template, coverage, state, slot })
    }

    /// Reads the matching boards that start `text`, if there are any.
    #[inline]
    pub fn read(&self, level: Level, text: &[u8], file: &mut File) -> Option<Run> {
        file.between_boards().filter(|state| state.reads_like(&self.state))?;
        let boards_before = file.out.boards.len();
        let mut row_ends = Vec::new();
        let wanted_ends = self.slot.is_some().then_some(&mut row_ends);
        let TextTaken { bytes, has_quoted_breaks } =
            self.read_boards(level, text, &mut file.out.boards, wanted_ends);
        if bytes == 0 {
            return None;
        }
        if let Some(slot) = self.slot {
            let offset = file.out.text.len();
            let slots = row_ends.iter().map(|end| Slot { start: 0, end: offset + end, ..slot });
            file.out.slots.extend(slots);
        }
        file.echo(&text[..bytes]);
        file.resume(self.state);

        let boards = (file.out.boards.len() - boards_before) as u64;
        let lines = match self.coverage {
            Coverage::Whole { lines } => boards * lines,
            Coverage::Columns(_) if has_quoted_breaks => {
                Place::default().after(&text[..bytes]).lines
            }
            Coverage::Columns(_) => boards,
        };
        Some(Run { boards, bytes, lines, state: self.state })
    }

    fn read_boards(
        &self,
        level: Level,
        text: &[u8],
        boards: &mut Boards,
        row_ends: Option<&mut Vec<usize>>,
    ) -> TextTaken {
        let coverage = self.coverage;
        let is_bare = row_ends.is_none() && matches!(coverage, Coverage::Whole { .. });
        match self.template {
            AnyTemplate::Bubble(template) if is_bare => {
                run::read_bare(level, template, text, &mut boards.bubble)
            }
            AnyTemplate::Bubble(template) => {
                run::read(level, template, coverage, text, &mut boards.bubble, row_ends)
            }
            AnyTemplate::G2048(template) => {
                run::read(level, template, coverage, text, &mut boards.g2048, row_ends)
            }
            AnyTemplate::BubbleWithAnyBlanks(template) => {
                run::read(level, template, coverage, text, &mut boards.bubble, row_ends)
            }
            AnyTemplate::G2048WithAnyBlanks(template) => {
                run::read(level, template, coverage, text, &mut boards.g2048, row_ends)
            }
        }
    }
}

impl AnyTemplate {
    fn learn(game: Game, sample: &Sample, prefers_any_blanks: bool) -> Option<Self> {
        let exact = || match game {
            Game::Bubble => FixedWidth::learn(sample).map(Self::Bubble),
            Game::G2048 => SameGaps::learn(sample).map(Self::G2048),
        };
        let any_blanks = || match game {
            Game::Bubble => AnyBlanks::learn(sample).map(Self::BubbleWithAnyBlanks),
            Game::G2048 => AnyBlanks::learn(sample).map(Self::G2048WithAnyBlanks),
        };
        if prefers_any_blanks { any_blanks().or_else(exact) } else { exact().or_else(any_blanks) }
    }
}

/// The text from one board to the next, if a template can stand for it.
fn whole_text(text: &[u8]) -> Option<(&[u8], Coverage)> {
    let is_complete = matches!(text.last(), Some(b'\n' | b'\r' | b']'));
    // If the text starts with LF, that and the CR of the board before would be one line end.
    let joins_up = text.ends_with(b"\r") && text.contains(&b'\n');
    let is_usable = is_complete && !joins_up && is_plain(text, b"\t\r\n,;|[]");
    is_usable.then(|| (text, Coverage::Whole { lines: Place::default().after(text).lines }))
}

/// The text of the cells in a row of a table, if a template can stand for it.
fn picked_columns<'a>(
    file: &File,
    columns: Columns,
    row: &'a [u8],
) -> Option<(&'a [u8], Coverage)> {
    let dialect = *file.dialect().filter(|dialect| dialect.layout == Layout::Line)?;
    let delimiter = dialect.delimiter.unwrap_or(Delimiter::Comma);
    let is_echoed = file.is_echoed();
    let others = OtherColumns::new(&dialect, columns, is_echoed)?;
    let fields = Fields::of(row, delimiter);
    let cells = &row[fields.span(columns)?];

    let separators: &[u8] = if columns.len() == 1 { b",[]" } else { &[delimiter.byte()] };
    // With `--append`, a row of another width than the first is padded, so it is no model.
    let has_usual_slot = !is_echoed || fields.len() == dialect.shape?.fields;
    let is_usable = delimiter != Delimiter::Markdown
        && fields.quotes == Quotes::Closed
        && has_usual_slot
        && is_plain(cells, separators);
    is_usable.then_some((cells, Coverage::Columns(others)))
}
