//! The teacher's page.

use std::collections::BTreeMap;

use bubble_coach::Mistake;
use bubble_locale::{Locale, Sentence, sentence};
use maud::{Markup, html};

use super::frame::{self, title, verdict};
use crate::class::Class;
use crate::layout::{COUNTEREXAMPLES, PAGES, RUNS, STANDINGS};
use crate::results::Changes;
use crate::rules::Rules;
use crate::standings::{Standing, listed_unused, same_sources};

/// `origin` says where the tests come from. There is at least one standing.
pub fn index(
    locale: &Locale,
    standings: &[Standing],
    class: &Class,
    changes: &Changes,
    rules: &Rules,
    origin: &Sentence,
) -> String {
    let (unused, unlisted) = listed_unused(class, standings);
    let body = html! {
        @for warning in class.warnings.iter().chain(&changes.warnings) {
            p.advice { b { (locale.say(sentence!("Check this:"))) } " " (locale.say(warning)) }
        }
        p {
            (locale.say(origin)) " " (locale.say(sentence!("As sheets:"))) " "
            a href=(STANDINGS) { (STANDINGS) } ", " a href=(RUNS) { (RUNS) } ", "
            a href=(COUNTEREXAMPLES) { (COUNTEREXAMPLES) }
        }
        (table(locale, standings))
        @if !changes.marks.is_empty() {
            h2 { (locale.say(sentence!("Changes since the last grading"))) }
            ul { @for change in &changes.marks { li { (locale.say(change)) } } }
        }
        (remarks(locale, standings, class))
        @if !unused.is_empty() {
            h2 { (locale.say(frame::NOT_GRADED)) }
            (frame::unused(locale, unused.iter().map(|file| (&*file.path, &file.why.for_teacher)), unlisted))
        }
        (names(locale, class))
        (diagnoses(locale, standings))
        p hidden { (rules.record()) }
    };
    frame::page(locale, &locale.say(sentence!("Standings")), None, body, &rules.footer(locale))
}

fn table(locale: &Locale, standings: &[Standing]) -> Markup {
    html! { table.list {
        thead { tr {
            th.number { (locale.say(sentence!("Place"))) }
            th { (locale.say(sentence!("Contestant"))) }
            th.number { (locale.say(sentence!("Total"))) }
            @for mark in &standings[0].marks { th { (title(mark.problem)) } }
        } }
        @for standing in standings { tbody { tr {
            td.number { (standing.place) }
            td.text { a href={ (PAGES) "/" (standing.page) } { bdi { (standing.name) } } }
            td.number { (standing.total()) }
            @for mark in &standing.marks { td {
                (mark.score) " " (verdict(locale, mark.verdict))
                @if !mark.diagnosis.is_empty() { br; small { (mark.diagnosis) } }
            } }
        } } }
    } }
}

fn remarks(locale: &Locale, standings: &[Standing], class: &Class) -> Markup {
    let items = html! {
        @for remark in class.warnings.iter().chain(&same_sources(standings)) { li { (locale.say(remark)) } }
        @for standing in standings { @for remark in &standing.remarks {
            li { bdi { (standing.name) } ": " (locale.say(remark)) }
        } }
    };
    html! { @if !items.0.is_empty() { h2 { (locale.say(sentence!("Remarks"))) } ul { (items) } } }
}

fn names(locale: &Locale, class: &Class) -> Markup {
    html! {
        h2 { (locale.say(sentence!("How the names were read"))) }
        ul { @for one in &class.examples { li {
            (one.system) " " code { (one.pattern) } br;
            (locale.say(sentence!("For example, {entry} belongs to {name}.", entry = one.entry, name = one.contestant)))
        } } }
        p { (locale.say(sentence!("If that is wrong, give a pattern with --names, and grade again."))) }
    }
}

/// Explains the names that the table shows.
fn diagnoses(locale: &Locale, standings: &[Standing]) -> Markup {
    let marks = standings.iter().flat_map(|standing| &standing.marks);
    let names = marks.flat_map(|mark| mark.diagnosis.split([' ', '+']));
    let mistakes = names.filter_map(Mistake::named);
    let meanings = BTreeMap::from_iter(mistakes.map(|one| (one.name, &one.description)));
    html! { @if !meanings.is_empty() {
        h2 { (locale.say(sentence!("What the diagnoses mean"))) }
        ul { @for (name, meaning) in meanings { li { b { (name) } ": " (locale.say(meaning)) } } }
    } }
}
