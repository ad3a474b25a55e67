//! The form of a file's boards: a template, and all that reading with it does to the file.

use fearless_simd::Level;

use super::fixed_width::FixedWidth;
use super::other_columns::OtherColumns;
use super::run::{self, Extent, Taken};
use super::sample::{Sample, is_plain};
use super::variable_width::{AnyBlanks, SameGaps};
use crate::batch::{Delimiter, Slot};
use crate::grammar::file::{BetweenBoards, File};
use crate::lines::{self, Place};
use crate::puzzle::{Boards, Game};
use crate::syntax::cells::Layout;
use crate::syntax::fields::{Columns, Quotes};

#[derive(Clone)]
pub struct Form {
    template: AnyTemplate,
    extent: Extent,
    /// The file's after each board.
    state: BetweenBoards,
    /// With an echo: that of each row, but for its place, which is the row's end.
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

/// What was read in one go.
pub struct Run {
    pub boards: u64,
    pub bytes: usize,
    pub lines: u64,
    pub state: BetweenBoards,
}

impl Form {
    /// The form of the board that the file has just read. `recent` is the text since the board
    /// before, and `row` the last row of that.
    pub fn learn(
        file: &mut File,
        state: BetweenBoards,
        recent: &[u8],
        row: &[u8],
        prefers_any_blanks: bool,
    ) -> Option<Self> {
        let columns = file.columns();
        let (text, extent) = match columns {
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
        slot.is_none_or(|slot| slot.end == row_end).then_some(Self {
            template,
            extent,
            state,
            slot,
        })
    }

    /// Reads the boards of this form that start `text`, if there are any.
    #[inline]
    pub fn read(&self, level: Level, text: &[u8], file: &mut File) -> Option<Run> {
        file.between_boards().filter(|state| state.reads_like(&self.state))?;
        let boards_before = file.out.boards.len();
        let mut row_ends = Vec::new();
        let wanted_ends = self.slot.is_some().then_some(&mut row_ends);
        let Taken { bytes, has_quoted_breaks } =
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
        let lines = match self.extent {
            Extent::Whole { lines } => boards * lines,
            Extent::Columns(_) if has_quoted_breaks => Place::default().after(&text[..bytes]).lines,
            Extent::Columns(_) => boards,
        };
        Some(Run { boards, bytes, lines, state: self.state })
    }

    fn read_boards(
        &self,
        level: Level,
        text: &[u8],
        boards: &mut Boards,
        row_ends: Option<&mut Vec<usize>>,
    ) -> Taken {
        let extent = self.extent;
        let is_bare = row_ends.is_none() && matches!(extent, Extent::Whole { .. });
        match self.template {
            AnyTemplate::Bubble(template) if is_bare => {
                run::read_bare(level, template, text, &mut boards.bubble)
            }
            AnyTemplate::Bubble(template) => {
                run::read(level, template, extent, text, &mut boards.bubble, row_ends)
            }
            AnyTemplate::G2048(template) => {
                run::read(level, template, extent, text, &mut boards.g2048, row_ends)
            }
            AnyTemplate::BubbleWithAnyBlanks(template) => {
                run::read(level, template, extent, text, &mut boards.bubble, row_ends)
            }
            AnyTemplate::G2048WithAnyBlanks(template) => {
                run::read(level, template, extent, text, &mut boards.g2048, row_ends)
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
fn whole_text(text: &[u8]) -> Option<(&[u8], Extent)> {
    let is_complete = matches!(text.last(), Some(b'\n' | b'\r' | b']'));
    // Two such texts in a row could share a line end.
    let joins_up = text.ends_with(b"\r") && text.contains(&b'\n');
    let is_usable = is_complete && !joins_up && is_plain(text, b"\t\r\n,;|[]");
    is_usable.then(|| (text, Extent::Whole { lines: Place::default().after(text).lines }))
}

/// The text of the cells in a row of a table, if a template can stand for it.
fn picked_columns<'a>(
    file: &mut File,
    columns: Columns,
    row: &'a [u8],
) -> Option<(&'a [u8], Extent)> {
    let dialect = *file.dialect().filter(|dialect| dialect.layout == Layout::Line)?;
    let delimiter = dialect.delimiter.unwrap_or(Delimiter::Comma);
    let is_echoed = file.is_echoed();
    let others = OtherColumns::new(&dialect, columns, is_echoed)?;
    let fields = file.scratch().split(row, delimiter);
    let cells = &row[fields.span(columns)?];

    let separators: &[u8] = if columns.len() == 1 { b",[]" } else { &[delimiter.byte()] };
    // The row's slot must be that of a row as wide as the first.
    let has_usual_slot = !is_echoed || fields.len() == dialect.shape?.fields;
    let is_usable = delimiter != Delimiter::Markdown
        && fields.quotes == Quotes::Closed
        && has_usual_slot
        && is_plain(cells, separators);
    is_usable.then_some((cells, Extent::Columns(others)))
}
