//! The known mistakes. `docs/diagnoses.md` lists them.

use bubble_core::bubble::symmetry::Symmetry;

use super::clicks::Clicks;
use super::physics::{Order, Physics, Slip, Slips, Timing};
use super::scorer::ScoreSlip;
use super::solver::{Search, WrongSolver};
use crate::problem::Problem;

pub struct Mistake {
    pub name: &'static str,
    /// It completes "This program …".
    pub description: &'static str,
    /// What the rule really is, or what to change. It holds for every variant.
    pub(super) advice: &'static str,
    pub(super) model: Model,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Model {
    Bubble(WrongSolver),
    G2048(ScoreSlip),
}

impl Mistake {
    pub fn all(problem: Problem) -> &'static [Self] {
        match problem {
            Problem::Bubble => &BUBBLE,
            Problem::G2048 => &G2048,
        }
    }

    /// Whether it shows only on the empty board, or on those of five clicks or more.
    pub fn is_about_limits(&self) -> bool {
        matches!(self.model, Model::Bubble(solver) if solver.search == Search::RIGHT)
    }
}

const fn searches(physics: Physics, clicks: Clicks) -> Model {
    Model::Bubble(WrongSolver { search: Search { physics, clicks }, ..WrongSolver::RIGHT })
}

const fn slip(slip: Slip) -> Model {
    searches(Physics { slips: Slips::of(&[slip]), ..Physics::TRUE }, Clicks::ALL)
}

const fn instant(order: Order) -> Model {
    searches(Physics { timing: Timing::Instant(order), ..Physics::TRUE }, Clicks::ALL)
}

const fn tries(clicks: Clicks) -> Model {
    searches(Physics::TRUE, clicks)
}

const DROPS_TAKE_TIME: &str = "A drop moves one cell in a second, so a far bubble is hit later than a near one. Move all drops by one cell, then burst all full cells, and repeat.";

static BUBBLE: [Mistake; 32] = [
    Mistake {
        name: "adjacent-only",
        description: "lets drops die on an empty cell",
        advice: "A drop flies on over empty cells, until it hits a bubble or leaves the board.",
        model: slip(Slip::DiesOnEmpty),
    },
    Mistake {
        name: "short-flight",
        description: "lets drops fly only two cells",
        advice: "A drop can cross the whole board, which is three cells. Let it fly until it hits a bubble or leaves the board.",
        model: slip(Slip::FliesTwoCells),
    },
    Mistake {
        name: "runs-ahead",
        description: "moves drops down and right again and again within one second",
        advice: "Every drop moves exactly one cell in a second. Put the moved drops into a new array, so that your loop does not meet them again.",
        model: slip(Slip::RunsAhead),
    },
    Mistake {
        name: "fills-empty",
        description: "lets an empty cell absorb drops",
        advice: "An empty cell stays empty, and drops fly over it. If your program does that already, look for another reason why it never sees the board become empty.",
        model: slip(Slip::FillsEmpty),
    },
    Mistake {
        name: "wraps-around",
        description: "lets drops pass from the end of a row into the next",
        advice: "A drop that reaches the edge of the board is gone. Check both its row and its column after each move.",
        model: slip(Slip::WrapsAround),
    },
    Mistake {
        name: "surplus-passes",
        description: "lets drops fly on through a cell that others have just filled",
        advice: "A bubble absorbs all the drops that reach it in the same second, even past 5. Move all drops first, and burst the full cells only after that.",
        model: slip(Slip::SurplusPasses),
    },
    Mistake {
        name: "arrivals-count-once",
        description: "counts drops that arrive together as one",
        advice: "A bubble grows by 1 for each drop that reaches it, so two drops in the same second add 2.",
        model: slip(Slip::ArrivalsCountOnce),
    },
    Mistake {
        name: "drops-collide",
        description: "lets drops that meet destroy each other",
        advice: "Drops ignore each other. Two that meet over an empty cell both fly on.",
        model: slip(Slip::DropsCollide),
    },
    Mistake {
        name: "one-drop-a-cell",
        description: "keeps only one of the drops that fly over a cell",
        advice: "Several drops can be over one cell at the same time. Keep the drops in a list, or keep all four directions for each cell.",
        model: slip(Slip::OneDropInACell),
    },
    Mistake {
        name: "keeps-remainder",
        description: "leaves in a burst cell what it held over 5",
        advice: "A cell that bursts becomes 0, even if it held 6 or more. Set it to 0, and do not subtract 5.",
        model: slip(Slip::KeepsRemainder),
    },
    Mistake {
        name: "exactly-five",
        description: "bursts a cell only at exactly 5",
        advice: "Drops that arrive together can take a cell from 4 straight to 6. Burst every cell that holds 5 or more.",
        model: slip(Slip::OnlyFiveBursts),
    },
    Mistake {
        name: "late-burst",
        description: "bursts a full cell a second late",
        advice: "A cell bursts in the same second in which it reaches 5, and its drops move in the very next second.",
        model: slip(Slip::BurstsLate),
    },
    Mistake {
        name: "stops-at-a-lull",
        description: "ends a cascade in the first second with no burst",
        advice: "Drops may still be flying in a second in which nothing bursts. Go on until no drop is left.",
        model: slip(Slip::StopsAtALull),
    },
    Mistake {
        name: "eight-seconds",
        description: "ends a cascade after eight seconds",
        advice: "A cascade can last longer than eight seconds. Go on until no drop is left.",
        model: slip(Slip::StopsAfterEight),
    },
    Mistake {
        name: "instant",
        description: "lands drops at once, and always bursts the first full cell that it finds",
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Restart),
    },
    Mistake {
        name: "instant-sweeps",
        description: "lands drops at once, and bursts cells in sweeps of the board",
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Sweeps),
    },
    Mistake {
        name: "instant-waves",
        description: "lands drops at once, and bursts all full cells together",
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Waves),
    },
    Mistake {
        name: "instant-queue",
        description: "lands drops at once, and bursts cells in the order that they fill",
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Queue),
    },
    Mistake {
        name: "instant-stack",
        description: "lands drops at once, and bursts the last cell to fill next",
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Stack),
    },
    Mistake {
        name: "instant-recursion",
        description: "follows each drop and its bursts to the end before the next",
        advice: "All drops fly at the same time, one cell in a second. Move all drops by one cell, then burst all full cells, and repeat.",
        model: instant(Order::Recursion),
    },
    Mistake {
        name: "burst-only",
        description: "clicks one cell until it bursts",
        advice: "A click that bursts nothing can prepare a cell for a later cascade. After every click, try all 16 cells again.",
        model: tries(Clicks { until_it_bursts: true, ..Clicks::ALL }),
    },
    Mistake {
        name: "no-empty-click",
        description: "never clicks an empty cell",
        advice: "An empty cell may be clicked too, and then holds 1. That small bubble can stop a drop, so try all 16 cells.",
        model: tries(Clicks { skipped_values: 1 << 0, ..Clicks::ALL }),
    },
    Mistake {
        name: "no-click-on-one",
        description: "never clicks a cell that holds 1",
        advice: "A click on a small bubble can be just what lets a later cascade burst it. Try all 16 cells, whatever they hold.",
        model: tries(Clicks { skipped_values: 1 << 1, ..Clicks::ALL }),
    },
    Mistake {
        name: "no-last-cell",
        description: "never clicks the last cell",
        advice: "Any of the 16 cells may be clicked. Check where your loop over the cells starts and where it ends.",
        model: tries(Clicks { skipped_cell: Some(15), ..Clicks::ALL }),
    },
    Mistake {
        name: "fours-only",
        description: "clicks only cells that burst at once",
        advice: "A click that bursts nothing can prepare a cell for a later cascade. Try all 16 cells, whatever they hold.",
        model: tries(Clicks { skipped_values: 0b1111, ..Clicks::ALL }),
    },
    Mistake {
        name: "reading-order",
        description: "tries clicks only in reading order",
        advice: "The order of clicks matters, because each cascade changes the board. After every click, try all 16 cells again.",
        model: tries(Clicks { order: Some(Symmetry::from_bits(0)), ..Clicks::ALL }),
    },
    Mistake {
        name: "one-click-a-cell",
        description: "clicks no cell twice",
        advice: "The same cell may be clicked again and again. Do not mark cells as used.",
        model: tries(Clicks { most_on_a_cell: 1, ..Clicks::ALL }),
    },
    Mistake {
        name: "two-clicks-a-cell",
        description: "clicks no cell more than twice",
        advice: "The same cell may be clicked any number of times, as long as there are at most 5 clicks in all.",
        model: tries(Clicks { most_on_a_cell: 2, ..Clicks::ALL }),
    },
    Mistake {
        name: "limit-4",
        description: "searches one click too few",
        advice: "A solution of exactly 5 clicks counts. Check where your search stops, and that it looks at the board after the fifth click.",
        model: Model::Bubble(WrongSolver { limit: 4, ..WrongSolver::RIGHT }),
    },
    Mistake {
        name: "limit-6",
        description: "searches one click too many",
        advice: "At most 5 clicks are allowed. If a board needs 6, print -1.",
        model: Model::Bubble(WrongSolver { limit: 6, ..WrongSolver::RIGHT }),
    },
    Mistake {
        name: "empty-board",
        description: "never answers 0, not even for the empty board",
        advice: "A board that is empty from the start needs no click, so its answer is 0. Check for that before the first click.",
        model: Model::Bubble(WrongSolver { never_zero: true, ..WrongSolver::RIGHT }),
    },
    Mistake {
        name: "no-minus-one",
        description: "prints another number where -1 is right",
        advice: "If 5 clicks are not enough to empty the board, print -1.",
        model: Model::Bubble(WrongSolver { never_minus_one: true, ..WrongSolver::RIGHT }),
    },
];

static G2048: [Mistake; 10] = [
    Mistake {
        name: "16-bit",
        description: "keeps the score in a signed 16-bit integer",
        advice: "The score can be over a million, but 16 bits hold at most 32767. Use int in C, C++ or Java, and longint in Pascal.",
        model: Model::G2048(ScoreSlip::Signed16Bits),
    },
    Mistake {
        name: "unsigned-16-bit",
        description: "keeps the score in an unsigned 16-bit integer",
        advice: "The score can be over a million, but 16 bits hold at most 65535. Use int in C, C++ or Java, and longint in Pascal.",
        model: Model::G2048(ScoreSlip::Unsigned16Bits),
    },
    Mistake {
        name: "stops-at-2048",
        description: "scores no tile above 2048",
        advice: "The game goes on after 2048, and tiles go up to 65536. Make your loop or table reach that far.",
        model: Model::G2048(ScoreSlip::StopsAt(2048)),
    },
    Mistake {
        name: "stops-at-32768",
        description: "scores no tile 65536",
        advice: "The largest tile is 65536, which is 2^16. Make your loop or table reach that far, and read tiles into a type of more than 16 bits.",
        model: Model::G2048(ScoreSlip::StopsAt(32768)),
    },
    Mistake {
        name: "counts-twos",
        description: "scores k · 2^k for a tile 2^k, as if the 2s had scored too",
        advice: "A 2 appears by itself and scores nothing. So a tile 2^k has scored (k − 1) · 2^k: an 8 has scored 16, not 24.",
        model: Model::G2048(ScoreSlip::ExtraRoundFrom(2)),
    },
    Mistake {
        name: "sums-tiles",
        description: "adds the tiles up",
        advice: "Every merge on the way to a tile has scored too. An 8 has scored 4 + 4 + 8 = 16, and a tile 2^k has scored (k − 1) · 2^k.",
        model: Model::G2048(ScoreSlip::OwnValueFrom(2)),
    },
    Mistake {
        name: "largest-only",
        description: "scores only the largest tile",
        advice: "Every tile on the board counts. Add up (k − 1) · 2^k for each tile 2^k.",
        model: Model::G2048(ScoreSlip::LargestOnly),
    },
    Mistake {
        name: "equal-tiles-once",
        description: "scores equal tiles only once",
        advice: "Each tile has earned its own points, so two 8s have scored twice as much as one. Add up all 16 cells.",
        model: Model::G2048(ScoreSlip::EqualTilesOnce),
    },
    Mistake {
        name: "skips-last-cell",
        description: "leaves out the last cell",
        advice: "All 16 cells count. Check where your loop over the cells starts and where it ends.",
        model: Model::G2048(ScoreSlip::Skips(15)),
    },
    Mistake {
        name: "prints-float",
        description: "prints a floating-point number, which reads 1e+06 from a million on",
        advice: "Keep the score in an integer type, and print that. Functions such as pow and log2 give floating-point numbers, so round their results.",
        model: Model::G2048(ScoreSlip::PrintsFloat),
    },
];
