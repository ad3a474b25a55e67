//! The teacher's page.

use std::collections::BTreeMap;

use bubble_coach::Mistake;
use bubble_locale::{Locale, Sentence, sentence};
use maud::{Markup, html};

use super::frame::{self, title, verdict};
use crate::class::Class;
use crate::layout::PAGES;
use crate::results::Changes;
use crate::rules::Rules;
use crate::standings::{Standing, listed_unused, or_empty, same_sources};

/// `origin` says where the tests come from, and `sheets` are the files to link to. There is at least one standing.
pub fn index(
    locale: &Locale,
    standings: &[Standing],
    class: &Class,
    changes: &Changes,
    rules: &Rules,
    origin: &Sentence,
    sheets: &[&str],
) -> String {
    let (unused, unlisted) = listed_unused(class, standings);
    let absent = class.absent();
    let body = html! {
        @for warning in class.warnings.iter().chain(&changes.warnings) {
            p.advice { b { (locale.say(sentence!("Check this:"))) } " " (locale.say(warning)) }
        }
        p {
            (locale.say(origin)) " " (locale.say(sentence!("As sheets:"))) " "
            @for (index, sheet) in sheets.iter().enumerate() { @if index > 0 { ", " } a href=(sheet) { (sheet) } }
        }
        (table(locale, standings))
        @if standings.iter().any(|standing| standing.final_total().is_none()) {
            p.advice { (locale.say(sentence!("NG is not 0 points: the grader could not run the program. Its author gets a total and a place once it is graded."))) }
        }
        @if !absent.is_empty() {
            h2 { (locale.say(sentence!("Who handed in nothing"))) }
            ul { @for name in &absent { li { bdi { (name) } } } }
        }
        @if !changes.marks.is_empty() {
            h2 { (locale.say(sentence!("Changes since the last grading"))) }
            ul { @for change in &changes.marks { li { (locale.say(change)) } } }
        }
        (remarks(locale, standings))
        @if !unused.is_empty() {
            h2 { (locale.say(frame::NOT_GRADED)) }
            (frame::unused(locale, unused.iter().map(|file| (&*file.path, &file.why.for_teacher)), unlisted))
        }
        (names(locale, class))
        (diagnoses(locale, standings))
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
            td.number { (or_empty(standing.place)) }
            td.text { a href={ (PAGES) "/" (standing.page) } { bdi { (standing.name) } } }
            td.number { (or_empty(standing.final_total())) }
            @for mark in &standing.marks { td {
                (or_empty(mark.points())) " " (verdict(locale, mark.verdict))
                @if !mark.diagnosis.is_empty() { br; small { (mark.diagnosis) } }
            } }
        } } }
    } }
}

fn remarks(locale: &Locale, standings: &[Standing]) -> Markup {
    let items = html! {
        @for remark in same_sources(standings) { li { (locale.say(remark)) } }
        @for standing in standings { @for remark in &standing.remarks {
            li { bdi { (standing.name) } ": " (locale.say(remark)) }
        } }
    };
    html! { @if !items.0.is_empty() { h2 { (locale.say(sentence!("Remarks"))) } ul { (items) } } }
}

fn names(locale: &Locale, class: &Class) -> Markup {
    let title = html! { h2 { (locale.say(sentence!("How the names were read"))) } };
    html! {
        @if !class.by_one_word.is_empty() {
            (title)
            ul { @for reading in &class.by_one_word { li { (locale.say(reading)) } } }
            p { (locale.say(sentence!("If that is wrong, rename the file or add its author to the roster, and grade again."))) }
        } @else if !class.examples.is_empty() {
            (title)
            ul { @for one in &class.examples { li {
                (one.system) " " code { (one.pattern) } br;
                (locale.say(sentence!("For example, {entry} belongs to {name}.", entry = one.entry, name = one.contestant)))
            } } }
            p { (locale.say(sentence!("If that is wrong, give the class's register with --roster, and grade again."))) }
        }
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
