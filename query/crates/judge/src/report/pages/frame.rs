//! What all pages share.

use bubble_coach::{Problem, Verdict};
use bubble_locale::{Locale, Sentence, plural, sentence};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::figures;

pub const NOT_GRADED: Sentence = sentence!("Files that were not graded");

/// `mark` tells a later contest whose page this is. `footer` goes at the foot.
pub fn page(
    locale: &Locale,
    title: &str,
    mark: Option<&str>,
    body: Markup,
    footer: &str,
) -> String {
    let foot = html! {
        h2 { (locale.say(sentence!("What the verdicts mean"))) }
        dl.legend { @for (one, _, meaning) in Verdict::ALL { dt { (verdict(locale, one)) } dd { (locale.say(meaning)) } } }
        footer { (footer) }
    };
    bare_page(locale, title, mark, html! { (body) (foot) })
}

pub fn bare_page(locale: &Locale, title: &str, mark: Option<&str>, body: Markup) -> String {
    // A checkout on Windows may have given the files other line ends.
    let style = [include_str!("style.css"), figures::STYLE].concat().replace('\r', "");
    let page = html! {
        (DOCTYPE)
        html lang=(locale.code) {
            head {
                meta charset="utf-8";
                @if let Some(mark) = mark { meta name="contestant" content=(mark); }
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(style)) }
            }
            body { main { h1 { bdi { (title) } } (body) } }
        }
    };
    page.into_string()
}

pub fn verdict(locale: &Locale, verdict: Verdict) -> Markup {
    let class = if verdict == Verdict::Accepted { "good" } else { "bad" };
    html! { abbr class=(class) title=(locale.say(verdict.meaning())) { (verdict) } }
}

pub fn title(problem: Problem) -> &'static str {
    if problem == Problem::Bubble { "Bubble" } else { problem.name() }
}

/// A list of files that were not graded, each by its name and the reason. So many more are `unlisted`.
pub fn unused<'a>(
    locale: &Locale,
    files: impl Iterator<Item = (&'a str, &'a Sentence)>,
    unlisted: usize,
) -> Markup {
    html! { ul {
        @for (name, why) in files { li { b { bdi { (name) } } ": " (locale.say(why)) } }
        @if unlisted > 0 {
            li { (locale.say(plural!(unlisted, "{n} more file was not graded.", "{n} more files were not graded."))) }
        }
    } }
}
