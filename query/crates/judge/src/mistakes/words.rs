//! A mistake's description, in words that are true of one variant.

use bubble_core::bubble::symmetry::Symmetry;

use super::catalogue::Model;
use super::physics::Slip;
use super::scorer::ScoreSlip;
use super::solver::Search;
use super::variant::Variant;

/// It completes "This program …".
pub fn description(variant: &Variant) -> String {
    let own_words = match variant.model {
        _ if variant.model == variant.mistake.model => None,
        Model::Bubble(solver) => of_a_search(solver.search),
        Model::G2048(slip) => of_a_score(slip),
    };
    own_words.unwrap_or_else(|| variant.mistake.description.into())
}

fn of_a_search(Search { physics, clicks }: Search) -> Option<String> {
    if let Some(cell) = clicks.skipped_cell {
        return Some(format!("never clicks the {} cell", corner_name(cell)));
    }
    if let Some(view) = clicks.order {
        let Scan { line, corner } = Scan::of(view);
        let corner = corner_place(corner);
        return Some(format!("tries clicks only in one order, {line} by {line} from the {corner}"));
    }
    let Scan { line, corner } = Scan::of(physics.view);
    if physics.slips.has(Slip::WrapsAround) {
        return Some(format!("lets drops pass from the end of a {line} into the next"));
    }
    physics.slips.has(Slip::RunsAhead).then(|| {
        let vertical = if corner < 4 { "down" } else { "up" };
        let horizontal = if corner % 4 == 0 { "right" } else { "left" };
        format!("moves drops {vertical} and {horizontal} again and again within one second")
    })
}

fn of_a_score(slip: ScoreSlip) -> Option<String> {
    match slip {
        ScoreSlip::Skips(cell) => Some(format!("leaves out the {} cell", corner_name(cell))),
        ScoreSlip::ExponentStopsAt(tile) => Some(format!("scores tiles above {tile} too low")),
        ScoreSlip::ExtraRoundFrom(_) => {
            Some("scores k · 2^k for a tile 2^k above 2, as if its 2s had scored too".into())
        }
        ScoreSlip::OwnValueFrom(_) => Some("adds up the tiles above 2".into()),
        ScoreSlip::LargestTile => Some("takes the largest tile for the score".into()),
        _ => None,
    }
}

/// How a program that reads a turned board in reading order goes through the real one.
struct Scan {
    line: &'static str,
    /// The index of the cell where it starts.
    corner: usize,
}

impl Scan {
    fn of(view: Symmetry) -> Self {
        let cells: [usize; 16] = view.rearrange(std::array::from_fn(|cell| cell));
        let line = if cells[0].abs_diff(cells[1]) == 1 { "row" } else { "column" };
        Self { line, corner: cells[0] }
    }
}

fn corner_name(cell: usize) -> &'static str {
    match cell {
        0 => "first",
        15 => "last",
        _ => corner_place(cell),
    }
}

fn corner_place(cell: usize) -> &'static str {
    match cell {
        0 => "top left",
        3 => "top right",
        12 => "bottom left",
        _ => "bottom right",
    }
}
