//! Reads boards by their square brackets, wherever the lines break: JSON, and NumPy's printing.

use crate::batch::Batch;
use crate::cells::{self, Codes, Layout};
use crate::error::InputError;
use crate::lines;
use crate::puzzle::Puzzle;
use crate::words::{Token, Tokens, Words};

/// An innermost pair of brackets with more cells than this was meant as a board, not as a row.
const WIDEST_ROW: usize = 8;
/// With more cells than this, a bad board may be two.
const LARGEST_BOARD: usize = 24;

/// Whether the brackets must tell where boards end, given the first line of cells and the brackets
/// that earlier lines left open. If each line is a row or a board, the lines do.
pub fn is_needed<P: Puzzle>(line: &[u8], open: u32) -> bool {
    let count = |wanted| Tokens::of_line(line).filter(|&token| token == wanted).count();
    let leading = Tokens::of_line(line).take_while(|&token| token == Token::Open).count();
    if open == 0 && leading == 0 {
        return false;
    }
    let (words, is_closed) = (Words::of_line(line), count(Token::Open) == count(Token::Close));
    let has_boards = words.list.len() > 1 && words.list.iter().any(|word| word.len() == 16);
    let Some(layout) = Layout::guess::<P>(&words).filter(|_| !has_boards) else { return true };
    // NumPy wraps a line as soon as the tiles get wider.
    let may_wrap = words.list.len() >= 12
        && (!line.iter().any(|byte| b",;".contains(byte))
            || line.trim_ascii().starts_with(b"array"));
    match (open, leading) {
        (0, 1) if is_closed => may_wrap,
        (0, 1) | (1, 0) => {
            words.list.len() > 1 && words.list.len() != layout.width() && words.list.len() != 4
        }
        (0, 2) => !is_closed || layout != Layout::Line,
        _ => true,
    }
}

/// The length of the next stretch to read, if it is all there: up to a closing bracket, or else the
/// line's end. `before` is its start from earlier pieces.
pub fn first_stretch(before: &[u8], text: &[u8]) -> Option<usize> {
    let at = memchr::memchr3(b']', b'\n', b'\r', text)?;
    let may_be_comment = || text[..at].contains(&b'#') || before.contains(&b'#');
    if text[at] == b']' && !may_be_comment() { Some(at + 1) } else { lines::first_line(text) }
}

/// Between boards it keeps nothing that differs from one board to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Nested {
    depth: u32,
    last: Last,
    grouping: Grouping,
    board: Partial,
}

/// The token before.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Open,
    Comma,
    Item,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Grouping {
    #[default]
    Unknown,
    /// Each board has its own brackets, at this depth.
    Brackets(u32),
    /// The outermost brackets hold the rows of all boards, one on each line.
    ListOfRows,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Partial {
    codes: Codes,
    cells: usize,
    /// The cells since the last bracket.
    loose: usize,
    rows: usize,
    /// The lines of the first cell and of the last row's end, or 0.
    first_line: u64,
    last_line: u64,
    /// Whether an error already stands for the board.
    spoiled: bool,
}

impl Nested {
    pub fn new(depth: u32) -> Self {
        Self { depth, ..Self::default() }
    }

    /// Takes in a [stretch](first_stretch).
    pub fn read<P: Puzzle>(&mut self, line: u64, text: &[u8], out: &mut Batch<P>) {
        for token in Tokens::of_line(text) {
            let last = std::mem::replace(&mut self.last, Last::Item);
            match token {
                Token::Word(word) => self.word(line, word, out),
                Token::Separator(b',') if last != Last::Item && self.depth > 0 => {
                    out.fail(line, "an item in brackets is empty");
                }
                Token::Separator(_) => self.last = Last::Comma,
                Token::Open if self.board.loose > 0 => {
                    out.fail(line, "cells and brackets stand side by side; is a bracket missing?");
                }
                Token::Open => (self.depth, self.last) = (self.depth.saturating_add(1), Last::Open),
                Token::Close if self.depth == 0 => {
                    out.fail(line, "a bracket closes that was never opened")
                }
                Token::Close => {
                    if self.board.loose > 0 || last == Last::Open && self.depth > 1 {
                        self.end_cells(line, out);
                    } else if self.board.rows > 0 {
                        self.end_rows(out);
                    }
                    self.depth -= 1;
                }
            }
        }
        // Outside brackets, a line is a board.
        if self.depth == 0 && self.board.loose > 0 {
            self.end_cells(line, out);
        }
    }

    pub fn end(&self, line: u64, out: &mut Batch<impl Puzzle>) {
        if self.depth > 0 {
            out.fail(line, "the input ends before its brackets close");
        }
    }

    pub fn is_between_boards(&self) -> bool {
        self.board == Partial::default()
    }

    fn word<P: Puzzle>(&mut self, line: u64, word: &[u8], out: &mut Batch<P>) {
        let Partial { rows, loose, last_line, .. } = self.board;
        if (rows, loose, self.depth, self.grouping) == (4, 0, 2, Grouping::Unknown)
            && line > last_line
        {
            self.finish(Grouping::ListOfRows, out);
        }
        if self.board.first_line == 0 {
            self.board.first_line = line;
        }
        let is_digits = P::ONE_DIGIT && word.len() >= 4 && word.iter().all(u8::is_ascii_digit);
        for cell in word.chunks(if is_digits { 1 } else { word.len() }) {
            match (cells::code::<P>(cell), self.board.codes.get_mut(self.board.cells)) {
                (Ok(code), Some(slot)) => *slot = code,
                (Ok(_), None) => {}
                (Err(cause), _) => self.spoil(line, cause, out),
            }
            (self.board.cells, self.board.loose) = (self.board.cells + 1, self.board.loose + 1);
        }
        // Digits that are run together need no brackets of their own.
        if is_digits && (word.len() > WIDEST_ROW || self.depth <= 1 && self.board.loose == 16) {
            self.end_cells(line, out);
        } else if self.board.cells > LARGEST_BOARD {
            out.fail(
                self.board.first_line,
                "brackets hold more than 16 cells; give each board its own",
            );
        }
    }

    /// Ends an innermost pair of brackets.
    fn end_cells(&mut self, line: u64, out: &mut Batch<impl Puzzle>) {
        let (cells, own) = (std::mem::take(&mut self.board.loose), Grouping::Brackets(self.depth));
        let is_board = cells > WIDEST_ROW || self.depth <= 1 || self.grouping == own;
        let wrong = |width| format!("brackets hold {} where {width} belong", cells::counted(cells));
        if is_board && self.board.rows == 0 {
            if cells != 16 {
                self.spoil(if cells == 0 { line } else { self.board.first_line }, wrong(16), out);
            }
            return self.finish(own, out);
        }
        if cells != 4 {
            self.spoil(line, wrong(4), out);
        }
        (self.board.rows, self.board.last_line) = (self.board.rows + 1, line);
        if is_board {
            out.fail(line, "cannot tell where the next board starts");
        } else if self.board.rows == 4 && self.grouping == Grouping::ListOfRows {
            self.finish(self.grouping, out);
        }
    }

    /// Ends the brackets around some rows.
    fn end_rows(&mut self, out: &mut Batch<impl Puzzle>) {
        let Partial { rows, first_line, .. } = self.board;
        if self.grouping == Grouping::ListOfRows {
            out.fail(
                first_line,
                "the rows in brackets are no multiple of 4, so earlier answers may be misaligned",
            );
        } else if rows != 4 {
            let rows = if rows == 1 { "1 row".into() } else { format!("{rows} rows") };
            self.spoil(first_line, format!("brackets hold {rows} where 4 belong"), out);
        }
        self.finish(Grouping::Brackets(self.depth), out);
    }

    fn finish(&mut self, grouping: Grouping, out: &mut Batch<impl Puzzle>) {
        let board = std::mem::take(&mut self.board);
        if !board.spoiled {
            out.push(Ok(board.codes));
        }
        if !board.spoiled || grouping == Grouping::ListOfRows {
            self.grouping = grouping;
        }
    }

    fn spoil(&mut self, line: u64, cause: String, out: &mut Batch<impl Puzzle>) {
        if !std::mem::replace(&mut self.board.spoiled, true) {
            out.push(Err(InputError::bad_board(line, cause)));
        }
    }
}
