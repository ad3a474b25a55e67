use bubble_core::{Board, Position};
use bubble_input::Reader;

use super::{board, parting, wrong_answer};
use crate::mistakes::{Mistake, Parting};
use crate::problem::{Case, Problem};

fn bubble(rows: &str) -> Case {
    Case::Bubble(Reader::new(rows.as_bytes()).next().unwrap().unwrap())
}

fn assert_says(html: &str, words: &str) {
    assert!(html.replace('\u{A0}', " ").contains(words), "{words:?} is not in {html}");
}

#[test]
fn an_answer_that_is_too_small_gets_a_reason() {
    let three_clicks = bubble("2434 2244 3322 2333");
    assert_says(&wrong_answer(&three_clicks, 0), "The board is not empty");
    assert_says(&wrong_answer(&three_clicks, 2), "2 clicks are not enough");
    assert_says(&wrong_answer(&three_clicks, 2), "What it leaves");

    let hopeless = bubble("1111 1111 1111 1111");
    assert_says(&wrong_answer(&hopeless, 3), "it takes 4 clicks before anything bursts");
    assert_says(&wrong_answer(&hopeless, 5), "so the answer is -1");
}

#[test]
fn any_other_wrong_answer_gets_the_solution() {
    let three_clicks = bubble("2434 2244 3322 2333");
    for (printed, words) in [
        (4, "4 is too many"),
        (-1, "but there is a way"),
        (6, "6 is never right"),
        (i64::MIN, "is never right"),
    ] {
        let html = wrong_answer(&three_clicks, printed);
        assert_says(&html, words);
        assert_eq!(html.matches("clicked").count(), 3);
    }
    assert_says(&wrong_answer(&Case::Bubble(Board::EMPTY), 1), "empty already");
}

#[test]
fn a_score_adds_up_by_kinds_of_tile() {
    let tiles = [0, 0, 0, 2, 2, 0, 0, 0, 0, 0, 2, 4, 0, 2, 4, 8];
    let case = Case::G2048(Position::new(tiles).unwrap());
    assert_eq!(board(&case).matches("<td").count(), 16);
    let html = wrong_answer(&case, 20);
    assert_says(&html, "<td>4</td><td>1 × 4</td><td>2</td><td>8</td>");
    assert_says(&html, "<td>24</td>");
    assert_says(&html, "4 too little");
    assert_says(&wrong_answer(&case, i64::MIN), "too little");
}

#[test]
fn a_parting_names_its_second_and_its_cell() {
    let mistakes = Mistake::all(Problem::Bubble);
    let adjacent_only = mistakes.iter().find(|one| one.name == "adjacent-only").unwrap();
    let Case::Bubble(board) = bubble("4004 0000 0000 0000") else { unreachable!() };
    let found: Parting = adjacent_only.variants().next().unwrap().parting(board).unwrap();
    let html = parting(&found);
    assert_says(&html, "After 1 second they differ");
    assert_says(
        &html,
        "row 1, column 2 is empty, with 1 drop flying over it. With the mistake, it is empty.",
    );
}
