//! Boards of four rows and four columns.

use std::array::from_fn;

use bubble_core::{Board, Cell};
use maud::{Markup, html};

use crate::locale::{Sentence, sentence};

pub const AT_THE_END: Sentence = sentence!("At the end");

/// How a cell stands out. Each way has its own shape, so that none relies on colour.
#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    None,
    Clicked,
    Differs,
}

/// What one cell shows.
pub struct Square {
    pub number: u32,
    /// Signs for a burst and for drops. They take the place of a 0.
    pub signs: String,
    pub emphasis: Emphasis,
}

impl Square {
    pub fn plain(number: impl Into<u32>) -> Self {
        Self { number: number.into(), signs: String::new(), emphasis: Emphasis::None }
    }
}

pub fn draw(squares: &[Square; 16]) -> Markup {
    html! { table.board { @for row in squares.chunks(4) { tr { @for square in row {
        (cell(square))
    } } } } }
}

fn cell(square: &Square) -> Markup {
    let is_crowded = square.signs.chars().count() + usize::from(square.number > 0) > 2;
    let is_blank = square.number == 0 && square.signs.is_empty();
    let classes = [
        (is_blank, "empty"),
        (is_crowded, "crowded"),
        (square.emphasis == Emphasis::Clicked, "clicked"),
        (square.emphasis == Emphasis::Differs, "differs"),
    ];
    let classes = Vec::from_iter(classes.iter().filter(|(applies, _)| *applies).map(|one| one.1));
    html! { td class=[(!classes.is_empty()).then(|| classes.join(" "))] {
        @if square.number > 0 || is_blank { (square.number) }
        (square.signs)
    } }
}

pub fn bubbles(cells: [u8; 16], clicked: Option<Cell>) -> Markup {
    let mut squares = cells.map(Square::plain);
    if let Some(cell) = clicked {
        squares[cell.index()].emphasis = Emphasis::Clicked;
    }
    draw(&squares)
}

pub fn tiles(tiles: [u32; 16]) -> Markup {
    draw(&from_fn(|cell| Square::plain(tiles[cell])))
}

pub fn captioned(board: Markup, caption: Markup) -> Markup {
    html! { figure { figcaption { (caption) } (board) } }
}

/// The board just before the click with this number.
pub fn clicked(board: Board, cell: Cell, number: usize) -> Markup {
    let caption = html! { b { (sentence!("Click {number}", number = number)) } };
    captioned(bubbles(board.cells(), Some(cell)), caption)
}
