//! Cascades: the true one second by second, and a wrong one beside it where they part.

use bubble_coach::{Case, Film, Physics, Picture, Theory};
use bubble_core::{Board, Cell};
use bubble_locale::{Locale, Sentence, plural, sentence};
use maud::{Markup, html};

use super::{Square, grid};

const BURST: char = '★';
/// In the order of the headings.
const ARROWS: [char; 4] = ['↑', '↓', '←', '→'];
const AT_THE_END: Sentence = sentence!("At the end");

/// Each click and what is left at the end. The cascades are drawn too, if their seconds are few.
pub fn steps(locale: &Locale, mut board: Board, clicks: &[Cell], most_seconds: usize) -> Markup {
    let mut steps = Vec::new();
    for (number, &cell) in (1..).zip(clicks) {
        let bursts = board.cells()[cell.index()] == 4;
        let mut seconds = if bursts { Film::of(Physics::TRUE, board, cell) } else { Vec::new() };
        // It is drawn until its last drop lands.
        while matches!(&seconds[..], [.., before, last] if before.cells == last.cells) {
            seconds.pop();
        }
        steps.push((clicked(locale, board, cell, number), seconds));
        board = board.click(cell);
    }
    let are_few = steps.iter().map(|(_, seconds)| seconds.len()).sum::<usize>() <= most_seconds;
    html! { div.boards {
        @for (click, seconds) in steps {
            (click)
            @if are_few { @for (second, picture) in seconds.iter().enumerate() {
                figure { figcaption { (locale.say(sentence!("Second {second}", second = second))) } (draw(picture, |_| false)) }
            } }
        }
        figure { figcaption { b { (locale.say(AT_THE_END)) } } (super::board(Case::Bubble(board))) }
    } }
}

/// The true cascade beside the wrong one, at the first click and second in which they differ. There
/// is nothing if the cascade is not to blame on this board.
pub fn divergence(locale: &Locale, theory: Theory, case: Case) -> Option<Markup> {
    let Case::Bubble(mut board) = case else { return None };
    let (physics, clicks) = theory.cascade_to_blame(board)?;
    for (number, click) in (1..).zip(clicks) {
        if physics.click(board, click) == Some(board.click(click)) {
            board = board.click(click);
            continue;
        }
        let films = [Physics::TRUE, physics].map(|physics| Film::of(physics, board, click));
        let at = |second| films.each_ref().map(|film| &film[usize::min(second, film.len() - 1)]);
        let end = films[0].len().max(films[1].len());
        let differ = |[one, other]: [&Picture; 2]| (0..16).any(|at| one.differs_from(other, at));
        let second = (1..end).find(|&second| differ(at(second)))?;
        return Some(html! {
            p { (locale.say(plural!(
                second,
                "Compare the rules and the mistake on this click. After {n} second they differ, in the dashed cells.",
                "Compare the rules and the mistake on this click. After {n} seconds they differ, in the dashed cells."
            ))) }
            div.boards {
                (clicked(locale, board, click, number))
                (side_by_side(locale, sentence!("Second {second}", second = second), at(second)))
                (side_by_side(locale, AT_THE_END, at(end)))
            }
        });
    }
    None
}

fn side_by_side(locale: &Locale, moment: Sentence, [truth, wrong]: [&Picture; 2]) -> Markup {
    let differs = |cell| truth.differs_from(wrong, cell);
    html! { div.pair {
        figure { figcaption { b.by-the-rules { (locale.say(sentence!("By the rules"))) } br; (locale.say(&moment)) } (draw(truth, differs)) }
        figure { figcaption { b.by-mistake { (locale.say(sentence!("With the mistake"))) } br; (locale.say(&moment)) } (draw(wrong, differs)) }
    } }
}

/// The board just before the click with this number.
fn clicked(locale: &Locale, board: Board, click: Cell, number: usize) -> Markup {
    let board = grid(|cell| Square {
        number: board.cells()[cell].into(),
        signs: String::new(),
        mark: (cell == click.index()).then_some("clicked"),
    });
    html! { figure { figcaption { b { (locale.say(sentence!("Click {number}", number = number))) } } (board) } }
}

fn draw(picture: &Picture, differs: impl Fn(usize) -> bool) -> Markup {
    grid(|cell| {
        let arrows = picture.drops[cell].iter().map(|&heading| ARROWS[heading as usize]);
        Square {
            number: picture.cells[cell].into(),
            signs: picture.bursts[cell].then_some(BURST).into_iter().chain(arrows).collect(),
            mark: differs(cell).then_some("differs"),
        }
    })
}
