//! The teacher's page.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::frame::{self, title, verdict};
use crate::class::Class;
use crate::locale::Sentence;
use crate::mistakes::Mistake;
use crate::report::{Standing, same_sources};
use crate::results::{COUNTEREXAMPLES, Changes, Limits, PAGES, RUNS, STANDINGS};
use crate::sentence;

/// `origin` says where the tests come from. There is at least one standing.
pub fn index(
    standings: &[Standing],
    class: &Class,
    changes: &Changes,
    limits: Limits,
    origin: &Sentence,
) -> String {
    let (unused, unlisted) = class.listed_unused(standings);
    let body = html! {
        @for warning in class.warnings.iter().chain(&changes.warnings) {
            p.advice { b { (sentence!("Check this:")) } " " (warning) }
        }
        p {
            (origin) " " (sentence!("As sheets:")) " "
            a href=(STANDINGS) { (STANDINGS) } ", " a href=(RUNS) { (RUNS) } ", "
            a href=(COUNTEREXAMPLES) { (COUNTEREXAMPLES) }
        }
        (table(standings))
        @if !changes.marks.is_empty() {
            h2 { (sentence!("Changes since the last grading")) }
            ul { @for change in &changes.marks { li { (change) } } }
        }
        (remarks(standings, class))
        @if !unused.is_empty() {
            h2 { (frame::NOT_GRADED) }
            (frame::unused(unused.iter().map(|file| (&*file.path, &file.why.for_teacher)), unlisted))
        }
        (names(class))
        (diagnoses(standings))
        p hidden { (limits.record()) }
    };
    frame::page(&sentence!("Standings").translated(), None, body, &limits.footer())
}

fn table(standings: &[Standing]) -> Markup {
    html! { table.list {
        thead { tr {
            th.number { (sentence!("Place")) }
            th { (sentence!("Contestant")) }
            th.number { (sentence!("Total")) }
            @for outcome in &standings[0].outcomes { th { (title(outcome.problem)) } }
        } }
        @for standing in standings { tbody { tr {
            td.number { (standing.place) }
            td.text { a href={ (PAGES) "/" (standing.page) } { bdi { (standing.name) } } }
            td.number { (standing.total()) }
            @for outcome in &standing.outcomes { td {
                (outcome.score) " " (verdict(outcome.verdict))
                @if !outcome.diagnosis.is_empty() { br; small { (outcome.diagnosis) } }
            } }
        } } }
    } }
}

fn remarks(standings: &[Standing], class: &Class) -> Markup {
    let items = html! {
        @for remark in class.warnings.iter().chain(&same_sources(standings)) { li { (remark) } }
        @for standing in standings { @for remark in &standing.remarks {
            li { bdi { (standing.name) } ": " (remark) }
        } }
    };
    html! { @if !items.0.is_empty() { h2 { (sentence!("Remarks")) } ul { (items) } } }
}

fn names(class: &Class) -> Markup {
    html! {
        h2 { (sentence!("How the names were read")) }
        ul { @for one in &class.examples { li {
            (one.system) " " code { (one.pattern) } br;
            (sentence!("For example, {entry} belongs to {name}.", entry = one.entry, name = one.contestant))
        } } }
        p { (sentence!("If that is wrong, give a pattern with --names, and grade again.")) }
    }
}

/// Explains the names that the table shows.
fn diagnoses(standings: &[Standing]) -> Markup {
    let outcomes = standings.iter().flat_map(|standing| &standing.outcomes);
    let names = outcomes.flat_map(|outcome| outcome.diagnosis.split([' ', '+']));
    let mistakes = names.filter_map(Mistake::named);
    let meanings = BTreeMap::from_iter(mistakes.map(|one| (one.name, &one.description)));
    html! { @if !meanings.is_empty() {
        h2 { (sentence!("What the diagnoses mean")) }
        ul { @for (name, meaning) in meanings { li { b { (name) } ": " (meaning) } } }
    } }
}
