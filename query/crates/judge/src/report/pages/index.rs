//! The teacher's page.

use maud::{Markup, html};

use super::frame::{self, title, verdict};
use crate::class::Class;
use crate::report::Standing;
use crate::results::{PAGES, RUNS, STANDINGS};

/// `origin` says where the tests come from. There is at least one standing.
pub fn index(standings: &[Standing], class: &Class, limits: &str, origin: &str) -> String {
    let body = html! {
        @for warning in &class.warnings { p.advice { b { "Check this: " } (warning) "." } }
        p { (origin) " As sheets: " a href=(STANDINGS) { (STANDINGS) } " and " a href=(RUNS) { (RUNS) } "." }
        (table(standings))
        @if !class.warnings.is_empty() || standings.iter().any(|one| !one.remarks.is_empty()) {
            h2 { "Remarks" }
            ul {
                @for warning in &class.warnings { li { (warning) } }
                @for standing in standings { @for remark in &standing.remarks {
                    li { bdi { (standing.name) } ": " (remark) }
                } }
            }
        }
        @if class.all_unused().next().is_some() {
            h2 { "Files that were not graded" }
            (frame::unused(class.all_unused().map(|file| (&*file.path, &*file.why))))
        }
    };
    frame::page("Standings", None, body, limits)
}

fn table(standings: &[Standing]) -> Markup {
    html! { table.list {
        thead { tr {
            th.number { "Place" } th { "Contestant" } th.number { "Total" }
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
