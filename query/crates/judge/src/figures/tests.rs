use bubble_coach::{Case, Mistake, Theory};
use bubble_core::{Board, Position};
use bubble_locale::LOCALES;

use super::{board, divergence};

fn bubble(rows: &str) -> Case {
    Case::Bubble(rows.parse().unwrap())
}

fn wrong_answer(case: &Case, printed: i64) -> String {
    super::wrong_answer(&LOCALES[0], *case, printed).0
}

fn assert_says(html: &str, words: &str) {
    assert!(html.replace('\u{A0}', " ").contains(words), "{words:?} is not in {html}");
}

#[test]
fn an_answer_that_is_too_small_gets_a_reason() {
    let three_clicks = bubble("2434 2244 3322 2333");
    assert_says(&wrong_answer(&three_clicks, 0), "The board is not empty");
    assert_says(&wrong_answer(&three_clicks, 2), "2 clicks are not enough");
    assert_says(&wrong_answer(&three_clicks, 2), "the best try");

    let hopeless = bubble("1111 1111 1111 1111");
    assert_says(&wrong_answer(&hopeless, 3), "3 clicks are not enough.</p>");
    assert_says(&wrong_answer(&hopeless, 5), "so the answer is -1");
}

#[test]
fn any_other_wrong_answer_gets_the_solution() {
    let three_clicks = bubble("2434 2244 3322 2333");
    for (printed, words) in [
        (4, "4 is too many"),
        (-1, "3 clicks empty the board"),
        (i64::MIN, "3 clicks empty the board"),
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
    assert_eq!(board(case).0.matches("<td").count(), 16);
    let html = wrong_answer(&case, 20);
    assert_says(&html, "<td>4</td><td>1 × 4</td><td>2</td><td>8</td>");
    assert_says(&html, "<td>24</td>");
    assert_says(&html, "4 too little");
    assert_says(&wrong_answer(&case, i64::MIN), "too little");
}

#[test]
fn the_true_cascade_is_drawn_until_its_last_drop_lands() {
    let html = wrong_answer(&bubble("4004 0000 0000 0000"), 2);
    assert_says(&html, "Second 3");
    assert!(!html.contains("Second 4"));
    // Two in the board, and one in the key.
    assert_eq!(html.matches('★').count(), 3);
    assert_eq!(html.matches('→').count(), 2);
}

#[test]
fn a_divergence_names_its_second_and_marks_its_cells() {
    let adjacent_only = Theory::of(Mistake::named("adjacent-only").unwrap());
    let html = divergence(&LOCALES[0], adjacent_only, bubble("4004 0000 0000 0000")).unwrap().0;
    // One cell in the first second, and one at the end, each by the rules and with the mistake.
    assert_eq!(html.matches("differs").count(), 4);
    assert_says(&html, "After 1 second they differ");
    assert_says(&html, r#"<td class="differs">→</td>"#);
}

#[test]
fn a_program_that_never_solves_is_not_shown_a_cascade_as_its_own() {
    let never_solves = Theory::of(Mistake::named("never-solves").unwrap());
    assert!(divergence(&LOCALES[0], never_solves, bubble("4000 0000 0000 0000")).is_none());
}
