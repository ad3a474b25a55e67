//! A problem as it is handed out. Each rule that a known mistake breaks is said in so many words.

use bubble_coach::Problem;
use bubble_languages::Languages;
use bubble_locale::{Locale, sentence};
use maud::{Markup, html};

use super::frame;
use crate::class::Problems;
use crate::figures;
use crate::rules::Rules;
use crate::samples::samples;

pub fn statement(
    locale: &Locale,
    problem: Problem,
    problems: &Problems,
    rules: &Rules,
    languages: &Languages,
) -> String {
    let samples = samples(problem);
    let name = problems.file_stem(problem);
    let (title, game, input, output) = match problem {
        Problem::Bubble => (
            sentence!("The Bubble Puzzle"),
            bubble_rules(locale),
            sentence!("Each number is from 0 to 4, and 0 is an empty cell."),
            sentence!("Print one integer and nothing else: the fewest clicks, or -1."),
        ),
        Problem::G2048 => (
            sentence!("The score in 2048"),
            rules_of_2048(locale),
            sentence!("Each number is 0 for an empty cell, or a power of two from 2 to 65536."),
            sentence!(
                "Print one integer and nothing else: the score. Write all its digits, with no decimal point."
            ),
        ),
    };
    let body = html! { div.statement {
        (game)
        h2 { (locale.say(sentence!("Input"))) }
        p { (locale.say(sentence!("Four lines with four integers each, separated by spaces: the rows of the board, from top to bottom."))) " " (locale.say(input)) }
        h2 { (locale.say(sentence!("Output"))) }
        p { (locale.say(output)) }
        h2 { (locale.say(sentence!("Samples"))) }
        div.samples { @for case in &samples { div {
            small { (locale.say(sentence!("Input"))) } pre { (case) } small { (locale.say(sentence!("Output"))) } pre { (case.truth()) }
        } } }
        h2 { (locale.say(sentence!("The first sample, step by step"))) }
        @match problem {
            Problem::Bubble => (figures::wrong_answer(locale, samples[0], samples[0].truth())),
            // How any tile's points follow from its number is the task, so only the merges are told.
            Problem::G2048 => {
                (figures::board(samples[0]))
                p { (locale.say(sentence!("The 2s have scored nothing. Each of the two 4s was made of two 2s, for 4 points. The 8 took three merges: 2 + 2 for 4 points, 2 + 2 for 4 more, and 4 + 4 for 8. That is 24 points in all."))) }
            },
        }
        h2 { (locale.say(sentence!("What to hand in"))) }
        p {
            (locale.say(sentence!("Hand in a source, such as {name}.cpp or {name}.py, in one of these languages: {languages}.", name = name, languages = languages.titles()))) " "
            (locale.say(sentence!("It must have {name} in its name.", name = name))) " "
            (locale.say(sentence!("The program reads standard input (the keyboard) and writes to standard output (the screen). It must not print a prompt, or wait for a key at the end.")))
        }
        @if rules.file_io { p { (locale.say(sentence!("It may also read the file input.txt and write the file output.txt."))) } }
        p { (rules.of_each_test(locale)) }
    } };
    frame::bare_page(locale, &locale.say(title), None, body)
}

fn bubble_rules(locale: &Locale) -> Markup {
    html! {
        p { (locale.say(sentence!("A board has 4 rows of 4 cells. Each cell is empty, or holds a bubble of size 1, 2, 3 or 4. You want to empty the board with as few clicks as you can."))) }
        p { (locale.say(sentence!("A click makes a bubble bigger by 1. A click on an empty cell puts a bubble of size 1 there. You may click any cells in any order, and the same cell as often as you like. A click need not burst anything."))) }
        p { (locale.say(sentence!("A bubble of size 5 or more bursts at once. Its cell becomes empty, however big the bubble was, and four drops start from it: up, down, left and right. Then these three things happen in every second, in this order:"))) }
        ol {
            li { (locale.say(sentence!("All drops move at the same time, each by one cell in its own direction. A drop that leaves the board is gone. Drops do not disturb each other: they may cross, and any number of them may be in one cell."))) }
            li { (locale.say(sentence!("A bubble takes in all the drops that are in its cell, and grows by 1 for each of them, even past 5. Those drops are gone. A drop in an empty cell leaves nothing there, and flies on, however far."))) }
            li { (locale.say(sentence!("All bubbles of size 5 or more burst together, in this same second. Their drops first move in the next second."))) }
        }
        p { (locale.say(sentence!("This chain reaction goes on for as long as any drop flies, even through seconds in which nothing bursts. Only then may you click again."))) }
        p { strong { (locale.say(sentence!("Find the fewest clicks that empty the board. If it is empty already, the answer is 0. If 5 clicks are not enough, the answer is -1."))) } }
    }
}

fn rules_of_2048(locale: &Locale) -> Markup {
    html! {
        p { (locale.say(sentence!("The game 2048 is played on a board with 4 rows of 4 cells. Each cell is empty, or holds a tile with a number. When two tiles with the same number meet, they merge into one tile with their sum, and the player scores that sum. So two 2s make a 4 and score 4 points, and two 4s make an 8 and score 8 points."))) }
        p { (locale.say(sentence!("In this problem, every new tile that appears is a 2. It scores nothing by appearing. Every bigger tile was made by merges, and the game goes on after the tile 2048."))) }
        p { strong { (locale.say(sentence!("You are given the board. Find the score so far: all the points for all the merges that made its tiles."))) } }
        p { (locale.say(sentence!("Every tile in all 16 cells counts, and equal tiles each count. Score any board in this way, even one that no real game could reach. The score can be over 15 million, so it does not fit in a 16-bit integer."))) }
    }
}
