//! Reads boards by their square brackets, wherever the lines break: JSON, and NumPy's printing.
//!
//! A pair of brackets holds a row, a board, or a list of those. Good items show by their size what
//! they are. A *misfit*, such as `null`, `""` or `[]`, does not, so it waits for a neighbour: among
//! cells it is one bad cell, among rows one bad row, and among boards one bad board.

use std::mem::{replace, take};

use bubble_text::counted;

use super::items::{Item, WIDEST_ROW};
use crate::batch::Output;
use crate::error::InputError;
use crate::lines;
use crate::puzzle::Game;
use crate::rules::json;
use crate::syntax::tokens::{Token, Tokens};

/// No board has more items than this, however damaged. It also bounds what waits in memory.
const MAX_ITEMS: usize = 24;

/// The length of `text` up to its first `]` or line end, so that a list on one long line is read in
/// parts. A `]` in a comment ends nothing. `before` is the start of the part, from earlier pieces.
pub fn first_part(before: &[u8], text: &[u8]) -> Option<usize> {
    let at = memchr::memchr3(b']', b'\n', b'\r', text)?;
    let may_be_comment = || text[..at].contains(&b'#') || before.contains(&b'#');
    if text[at] == b']' && !may_be_comment() { Some(at + 1) } else { lines::first_line(text) }
}

/// All that is carried from one board to the next.
#[derive(Clone, Copy, PartialEq)]
pub struct Nesting {
    /// How many brackets stand open.
    depth: u32,
    /// Whether the last `[` has held only cells so far, and no brackets or whole boards.
    is_innermost: bool,
    /// Whether the last token was an opening bracket or a comma.
    expects_item: bool,
    grouping: Grouping,
}

impl Nesting {
    /// Right after so many opening brackets.
    pub fn new(depth: u32) -> Self {
        Self { depth, is_innermost: true, expects_item: true, grouping: Grouping::Unknown }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Grouping {
    Unknown,
    /// Each board is an item of the brackets at this depth.
    Boards(u32),
    /// The outermost brackets hold the rows of all boards, one on each line.
    Rows,
}

/// The rows of a board so far.
struct Rows {
    cells: Item,
    count: u64,
    /// The depth of the brackets that hold them.
    depth: u32,
    last_line: u64,
}

pub struct Brackets {
    game: Game,
    nesting: Nesting,
    /// The words and strings since the last bracket.
    items: Vec<Item>,
    /// Items like `null` that wait for a neighbour, each with the depth of the brackets around it.
    misfits: Vec<(u32, Item)>,
    rows: Option<Rows>,
    /// The errors for boards of a wrong size, each with its depth. One stray `]` makes several such
    /// boards, so they wait until a board of the right size shows that the brackets still match.
    unconfirmed: Vec<(u32, InputError)>,
}

impl Brackets {
    pub fn new(game: Game, nesting: Nesting) -> Self {
        Self {
            game,
            nesting,
            items: Vec::new(),
            misfits: Vec::new(),
            rows: None,
            unconfirmed: Vec::new(),
        }
    }

    pub fn between_boards(&self) -> Option<Nesting> {
        let is_idle = self.items.is_empty() && self.misfits.is_empty() && self.rows.is_none();
        (is_idle && self.unconfirmed.is_empty()).then_some(self.nesting)
    }

    /// Takes in a [part](first_part) of a line.
    pub fn read(&mut self, line: u64, text: &[u8], out: &mut Output) {
        let mut last = None;
        for token in Tokens::of_json(text) {
            let is_after_string = matches!(last.replace(token), Some(Token::String(_)));
            let expects_item = matches!(token, Token::Open | Token::Separator(_));
            let expected_item = replace(&mut self.nesting.expects_item, expects_item);
            match token {
                Token::Word([b':', ..]) if is_after_string => out.fail(line, json::OBJECTS),
                Token::Word(word) => self.add_item(Item::of_word(self.game, line, word), out),
                Token::String(text) => self.add_item(Item::of_string(self.game, line, text), out),
                Token::Separator(b',') if expected_item && self.nesting.depth > 0 => {
                    self.confirm_errors(out);
                    out.fail(line, "an item in brackets is empty; remove the extra comma");
                }
                Token::Separator(_) => {}
                Token::Open => self.open(line, out),
                Token::Close => self.close(line, out),
            }
            if out.has_failed() {
                return;
            }
        }
        // Outside brackets, a line is a board.
        if self.nesting.depth == 0 && !self.items.is_empty() {
            let cells = self.take_cells(line);
            self.add_board(0, cells, out);
        }
    }

    pub fn end(&mut self, line: u64, out: &mut Output) {
        self.confirm_errors(out);
        if self.nesting.depth > 0 {
            out.fail(line, "the input ends before its brackets close; is a \"]\" missing?");
        }
    }

    /// Whether the items since the last bracket are clearly cells. One could be a mistyped board.
    fn items_are_cells(&self) -> bool {
        self.items.iter().filter(|item| item.is_good_cell()).count() >= 2
    }

    fn add_item(&mut self, item: Item, out: &mut Output) {
        let Nesting { depth, .. } = self.nesting;
        let line = item.line;
        if item.len > WIDEST_ROW && !self.items_are_cells() {
            self.set_items_aside(line, out);
            self.nesting.is_innermost = false;
            return self.add_board(depth, item, out);
        }
        self.items.push(item);
        // In `["2434", "2244", "3322", "2333", …]`, boards have no brackets of their own.
        let digit_rows = || self.items.iter().filter(|item| item.len == 4).count();
        if depth <= 1 && self.items.len() == 4 && digit_rows() >= 3 {
            self.nesting.is_innermost = false;
            let cells = self.take_cells(line);
            self.add_board(depth, cells, out);
        } else if self.items.len() > MAX_ITEMS && self.items_are_cells() {
            let cause = "brackets hold more than 16 cells; give each board its own";
            self.mismatch(self.items[0].line, cause, out);
        } else if self.items.len() > MAX_ITEMS {
            self.set_items_aside(line, out);
            self.nesting.is_innermost = false;
        }
    }

    fn open(&mut self, line: u64, out: &mut Output) {
        self.set_items_aside(line, out);
        self.nesting.depth = self.nesting.depth.saturating_add(1);
        self.nesting.is_innermost = true;
    }

    fn close(&mut self, line: u64, out: &mut Output) {
        let Some(outer) = self.nesting.depth.checked_sub(1) else {
            return self.mismatch(line, "a bracket closes that was never opened; remove it", out);
        };
        if replace(&mut self.nesting.is_innermost, false) {
            self.close_cells(outer, line, out);
        } else {
            self.set_items_aside(line, out);
            self.close_list(outer, out);
        }
        self.nesting.depth = outer;
    }

    /// Closes a pair such as `[2, 4, 3, 4]`, which leaves `outer` brackets open.
    fn close_cells(&mut self, outer: u32, line: u64, out: &mut Output) {
        let cells = self.take_cells(line);
        if cells.len > WIDEST_ROW || outer == 0 || self.nesting.grouping == Grouping::Boards(outer)
        {
            self.add_board(outer, cells, out);
        } else if cells.len == 4 {
            self.settle_misfits(Some(outer), out);
            self.add_row(outer, cells, out);
        } else {
            self.add_misfit(outer, cells, out);
        }
    }

    /// Closes a pair such as `[[…], […]]`, which leaves `outer` brackets open.
    fn close_list(&mut self, outer: u32, out: &mut Output) {
        let depth = outer + 1;
        let holds_rows = self.rows.is_some()
            || match self.nesting.grouping {
                Grouping::Unknown => outer > 0,
                Grouping::Boards(list) => outer == list,
                Grouping::Rows => true,
            };
        self.settle_misfits(holds_rows.then_some(depth), out);
        let Some(rows) = self.rows.take() else { return };
        let line = rows.cells.line;
        if self.nesting.grouping == Grouping::Rows {
            let cause = "the number of rows in brackets is no multiple of 4, \
                         so earlier answers may be misaligned";
            self.mismatch(line, cause, out);
        } else if rows.count == 4 {
            self.finish(outer, rows.cells, out);
        } else {
            let cause = format!("brackets hold {} where 4 belong", counted(rows.count, "row"));
            self.hold_error(outer, InputError::bad_board(line, cause), out);
        }
    }

    /// All the items since the last bracket as one. If there are none, it stands on `line`.
    fn take_cells(&mut self, line: u64) -> Item {
        let mut cells = Item::empty(self.items.first().map_or(line, |first| first.line));
        for item in self.items.drain(..) {
            cells.append(item);
        }
        cells
    }

    /// Makes misfits of the items since the last bracket, such as `null` in `[null, [2, 4, …]]`.
    fn set_items_aside(&mut self, line: u64, out: &mut Output) {
        if self.items.is_empty() {
            return;
        }
        if self.items_are_cells() || self.nesting.depth == 0 {
            let cause = "cells or words stand beside brackets; is a bracket missing or extra?";
            return self.mismatch(line, cause, out);
        }
        for item in take(&mut self.items) {
            self.add_misfit(self.nesting.depth, item, out);
        }
    }

    fn add_misfit(&mut self, depth: u32, item: Item, out: &mut Output) {
        self.misfits.push((depth, item));
        if self.misfits.len() > MAX_ITEMS {
            let are_rows = self.rows.is_some() || self.nesting.grouping == Grouping::Rows;
            self.settle_misfits(are_rows.then_some(depth), out);
        }
    }

    /// Takes the misfits at `depth_of_rows` for rows, and all others for boards.
    fn settle_misfits(&mut self, depth_of_rows: Option<u32>, out: &mut Output) {
        for (depth, item) in take(&mut self.misfits) {
            if Some(depth) == depth_of_rows {
                self.add_row(depth, item, out);
            } else {
                self.finish(depth, item, out);
            }
        }
    }

    fn add_row(&mut self, depth: u32, mut row: Item, out: &mut Output) {
        row.expect_len(4);
        let line = row.line;
        // In the outermost brackets, a fifth row on a line of its own starts the next board.
        if depth == 1
            && self.nesting.grouping == Grouping::Unknown
            && let Some(rows) = self.rows.take_if(|rows| rows.count == 4 && rows.last_line < line)
        {
            self.nesting.grouping = Grouping::Rows;
            self.finish_rows(rows, out);
        }
        let first = || Rows { cells: Item::empty(line), count: 0, depth, last_line: line };
        let rows = self.rows.get_or_insert_with(first);
        if rows.depth != depth {
            return self.lose_place(line, out);
        }
        rows.cells.append(row);
        rows.count += 1;
        rows.last_line = line;
        if self.nesting.grouping == Grouping::Rows
            && let Some(rows) = self.rows.take_if(|rows| rows.count == 4)
        {
            self.finish_rows(rows, out);
        }
    }

    /// Ends a board in a list of rows.
    fn finish_rows(&mut self, rows: Rows, out: &mut Output) {
        self.confirm_errors(out);
        out.push(rows.cells.into_board());
    }

    /// Takes in a board that is one item of the brackets at `depth`.
    fn add_board(&mut self, depth: u32, cells: Item, out: &mut Output) {
        match self.rows.take() {
            None => {}
            // What passed for a first row was a board with too few cells.
            Some(row) if row.count == 1 && row.depth == depth && cells.len == 16 => {
                self.finish(depth, row.cells, out);
            }
            Some(_) => return self.lose_place(cells.line, out),
        }
        self.settle_misfits(None, out);
        self.finish(depth, cells, out);
    }

    fn finish(&mut self, depth: u32, cells: Item, out: &mut Output) {
        let line = cells.line;
        let has_right_size = cells.len == 16;
        match cells.into_board() {
            Err(error) if !has_right_size => self.hold_error(depth, error, out),
            _ if self.unconfirmed.first().is_some_and(|&(first, _)| first > depth) => {
                self.lose_place(line, out);
            }
            board => {
                self.confirm_errors(out);
                self.nesting.grouping = Grouping::Boards(depth);
                out.push(board);
            }
        }
    }

    fn hold_error(&mut self, depth: u32, error: InputError, out: &mut Output) {
        self.unconfirmed.push((depth, error));
        if self.unconfirmed.len() > MAX_ITEMS {
            self.confirm_errors(out);
        }
    }

    fn confirm_errors(&mut self, out: &mut Output) {
        for (_, error) in self.unconfirmed.drain(..) {
            out.push(Err(error));
        }
    }

    fn lose_place(&mut self, line: u64, out: &mut Output) {
        let cause = "cannot tell where the next board starts; is a bracket missing or extra?";
        self.mismatch(line, cause, out);
    }

    /// Ends the reading with one error, at the first place where the brackets went wrong.
    fn mismatch(&mut self, line: u64, cause: &str, out: &mut Output) {
        match self.unconfirmed.first() {
            None => out.fail(line, cause),
            Some((_, first)) => {
                out.fail(first.line(), format!("{}; then on line {line}, {cause}", first.cause));
            }
        }
    }
}
