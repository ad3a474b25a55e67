//! Drawings for a student's page: a board, why an answer to it is wrong, and where a wrong cascade
//! parts from the true one. Each is a piece of HTML that needs [`STYLE`] and no script.

mod cascade;
mod clicks;
mod score;
#[cfg(test)]
mod tests;

use bubble_coach::Case;
use bubble_locale::Locale;
use maud::{Markup, html};

pub use self::cascade::divergence;

/// The page must define the colours `--text`, `--muted`, `--soft`, `--line`, `--good`, `--bad`
/// and `--mark`.
pub const STYLE: &str = include_str!("figures.css");

/// What one cell shows.
#[derive(Default)]
struct Square {
    number: u32,
    /// Signs for a burst and for drops. They take the place of a 0.
    signs: String,
    /// The class that makes it stand out. Each has its own shape, so that none relies on colour.
    mark: Option<&'static str>,
}

pub fn board(case: Case) -> Markup {
    let numbers = match case {
        Case::Bubble(board) => board.cells().map(u32::from),
        Case::G2048(position) => position.tiles(),
    };
    grid(|cell| Square { number: numbers[cell], ..Square::default() })
}

/// Why `printed` is not the answer, and how the right one comes about. If it is the answer, only
/// the latter is shown.
pub fn wrong_answer(locale: &Locale, case: Case, printed: i64) -> Markup {
    match case {
        Case::Bubble(board) => clicks::explain(locale, board, printed),
        Case::G2048(position) => score::explain(locale, position, printed),
    }
}

fn grid(square_at: impl Fn(usize) -> Square) -> Markup {
    let draw = |Square { number, signs, mark }| {
        let is_blank = number == 0 && signs.is_empty();
        let is_crowded = signs.chars().count() + usize::from(number > 0) > 2;
        let classes = [is_blank.then_some("empty"), is_crowded.then_some("crowded"), mark];
        let classes = Vec::from_iter(classes.into_iter().flatten());
        html! { td class=[(!classes.is_empty()).then(|| classes.join(" "))] {
            @if number > 0 || is_blank { (number) }
            (signs)
        } }
    };
    html! { table.board { @for row in 0..4 { tr {
        @for column in 0..4 { (draw(square_at(4 * row + column))) }
    } } } }
}
