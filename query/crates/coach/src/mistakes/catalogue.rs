//! The known mistakes. `docs/diagnoses.md` lists them.

use bubble_core::bubble::symmetry::Symmetry;
use bubble_locale::{Sentence, sentence};

use super::clicks::Clicks;
use super::physics::{Order, Physics, Slip, Slips, Timing};
use super::scorer::ScoreSlip;
use super::solver::{Search, WrongSolver};
use crate::problem::Problem;

pub struct Mistake {
    pub name: &'static str,
    /// It holds for every variant, and tells apart only what answers can tell apart.
    pub description: Sentence,
    /// What the rule really is, or what to change. It holds for every variant.
    pub advice: Sentence,
    pub(super) model: Model,
}

/// A program that has a mistake. For the other problem, it is right.
#[derive(Clone, Copy, PartialEq)]
pub struct Model {
    pub solver: WrongSolver,
    pub score_slip: Option<ScoreSlip>,
}

impl Mistake {
    pub fn all(problem: Problem) -> &'static [Self] {
        if problem == Problem::Bubble { &BUBBLE } else { &G2048 }
    }

    /// By the name of any diagnosis, such as `limit-4` or `constant`.
    pub fn named(name: &str) -> Option<&'static Self> {
        BUBBLE.iter().chain(&G2048).chain([&RIGHT_NUMBERS, &CONSTANT]).find(|one| one.name == name)
    }

    /// Whether it shows only on the empty board, or on those of five clicks or more.
    pub(crate) fn is_about_limits(&self) -> bool {
        self.model.solver.search == Search::RIGHT
    }
}

const fn solves(solver: WrongSolver) -> Model {
    Model { solver, score_slip: None }
}

const fn searches(physics: Physics, clicks: Clicks) -> Model {
    solves(WrongSolver { search: Search { physics, clicks }, ..WrongSolver::RIGHT })
}

const fn slip(slip: Slip) -> Model {
    let slips = Slips::from_bits_truncate_c(slip as u16, Slips::CONST_TOKEN);
    searches(Physics { slips, ..Physics::TRUE }, Clicks::ALL)
}

const fn instant(order: Order) -> Model {
    searches(Physics { timing: Timing::Instant(order), ..Physics::TRUE }, Clicks::ALL)
}

const fn tries(clicks: Clicks) -> Model {
    searches(Physics::TRUE, clicks)
}

const fn scores(slip: ScoreSlip) -> Model {
    Model { solver: WrongSolver::RIGHT, score_slip: Some(slip) }
}

const DROPS_FLY_ON: Sentence =
    sentence!("A drop flies on over empty cells, until it hits a bubble or leaves the board.");
const DROPS_TAKE_TIME: Sentence = sentence!(
    "A drop moves one cell in a second, so a far bubble is hit later than a near one. Move all drops by one cell, then burst all full cells, and repeat."
);
const WAIT_FOR_ALL_DROPS: Sentence = sentence!(
    "A cascade can be long, and have seconds in which nothing bursts. Go on until no drop is left."
);
const TRY_EVERY_CELL: Sentence = sentence!(
    "A click that bursts nothing can prepare a cell for a later cascade. After every click, try all 16 cells, whatever they hold."
);
const CHECK_THE_LOOP: Sentence =
    sentence!("All 16 cells count. Check where your loop over the cells starts and where it ends.");
const CLICK_AGAIN: Sentence =
    sentence!("The same cell may be clicked again and again. Do not mark cells as used.");
const FIVE_AT_MOST: Sentence =
    sentence!("If 5 clicks are not enough to empty the board, print -1.");
const USE_32_BITS: Sentence = sentence!(
    "The score can be over a million, which does not fit in 16 bits. Use int in C, C++ or Java, and longint in Pascal."
);
const TILES_GO_ON: Sentence = sentence!(
    "Tiles go up to 65536. Make your loop or table reach that far, and read tiles into a type of more than 16 bits."
);
const EVERY_TILE_COUNTS: Sentence =
    sentence!("Every tile on the board has earned its own points. Add up all 16 cells.");
const COUNT_THE_MERGES: Sentence = sentence!(
    "A 2 appears by itself and scores nothing, but every merge on the way to a tile has scored. So an 8 has scored 4 + 4 + 8 = 16."
);

static BUBBLE: [Mistake; 32] = [
    Mistake {
        name: "adjacent-only",
        description: sentence!("The program lets drops die on an empty cell."),
        advice: DROPS_FLY_ON,
        model: slip(Slip::DiesOnEmpty),
    },
    Mistake {
        name: "short-flight",
        description: sentence!("The program lets drops fly only two cells."),
        advice: DROPS_FLY_ON,
        model: slip(Slip::FliesTwoCells),
    },
    Mistake {
        name: "runs-ahead",
        description: sentence!("The program moves some drops again and again within one second."),
        advice: sentence!(
            "Every drop moves exactly one cell in a second. Check that no drop is moved twice: for example, put the moved drops into a new array."
        ),
        model: slip(Slip::RunsAhead),
    },
    Mistake {
        // Many faults give these answers, and no board tells them apart. So none of them is named.
        name: "never-solves",
        description: sentence!("The program prints -1 for every board that is not empty."),
        advice: sentence!(
            "One click empties a board with a lone 4. Print the board after that click, and check that every cell is 0 and that your program notices it."
        ),
        model: slip(Slip::FillsEmpty),
    },
    Mistake {
        name: "wraps-around",
        description: sentence!(
            "The program lets drops leave the board at one edge and come back at another."
        ),
        advice: sentence!(
            "A drop that flies past the edge of the board is gone. Check both its row and its column after each move."
        ),
        model: slip(Slip::WrapsAround),
    },
    Mistake {
        name: "surplus-passes",
        description: sentence!(
            "The program lets drops fly on through a cell that others have just filled."
        ),
        advice: sentence!(
            "A bubble absorbs all the drops that reach it in the same second, even past 5. Move all drops first, and burst the full cells only after that."
        ),
        model: slip(Slip::SurplusPasses),
    },
    Mistake {
        name: "arrivals-count-once",
        description: sentence!("The program counts drops that arrive together as one."),
        advice: sentence!(
            "A bubble grows by 1 for each drop that reaches it, so two drops in the same second add 2."
        ),
        model: slip(Slip::ArrivalsCountOnce),
    },
    Mistake {
        name: "drops-collide",
        description: sentence!("The program lets drops that meet destroy each other."),
        advice: sentence!("Drops ignore each other. Two that meet over an empty cell both fly on."),
        model: slip(Slip::DropsCollide),
    },
    Mistake {
        name: "one-drop-a-cell",
        description: sentence!("The program keeps only one of the drops that fly over a cell."),
        advice: sentence!(
            "Several drops can be over one cell at the same time. Keep the drops in a list, or keep all four directions for each cell."
        ),
        model: slip(Slip::OneDropInACell),
    },
    Mistake {
        name: "keeps-remainder",
        description: sentence!("The program leaves in a burst cell what it held over 5."),
        advice: sentence!(
            "A cell that bursts becomes 0, even if it held 6 or more. Set it to 0, and do not subtract 5."
        ),
        model: slip(Slip::KeepsRemainder),
    },
    Mistake {
        name: "exactly-five",
        description: sentence!("The program bursts a cell only at exactly 5."),
        advice: sentence!(
            "Drops that arrive together can take a cell from 4 straight to 6. Burst every cell that holds 5 or more."
        ),
        model: slip(Slip::OnlyFiveBursts),
    },
    Mistake {
        name: "late-burst",
        description: sentence!("The program bursts a full cell a second late."),
        advice: sentence!(
            "A cell bursts in the same second in which it reaches 5, and its drops move in the very next second."
        ),
        model: slip(Slip::BurstsLate),
    },
    Mistake {
        name: "stops-at-a-lull",
        description: sentence!("The program ends a cascade in the first second with no burst."),
        advice: WAIT_FOR_ALL_DROPS,
        model: slip(Slip::StopsAtALull),
    },
    Mistake {
        name: "eight-seconds",
        description: sentence!("The program ends a cascade after eight seconds."),
        advice: WAIT_FOR_ALL_DROPS,
        model: slip(Slip::StopsAfterEight),
    },
    Mistake {
        name: "instant",
        description: sentence!(
            "The program lands drops at once, and always bursts the first full cell that it finds."
        ),
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Restart),
    },
    Mistake {
        name: "instant-sweeps",
        description: sentence!(
            "The program lands drops at once, and bursts cells in sweeps of the board."
        ),
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Sweeps),
    },
    Mistake {
        name: "instant-waves",
        description: sentence!(
            "The program lands drops at once, and bursts all full cells together."
        ),
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Waves),
    },
    Mistake {
        name: "instant-queue",
        description: sentence!(
            "The program lands drops at once, and bursts cells in the order that they fill."
        ),
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Queue),
    },
    Mistake {
        name: "instant-stack",
        description: sentence!(
            "The program lands drops at once, and bursts the last cell to fill next."
        ),
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Stack),
    },
    Mistake {
        name: "instant-recursion",
        description: sentence!(
            "The program follows each drop and its bursts to the end before the next."
        ),
        advice: DROPS_TAKE_TIME,
        model: instant(Order::Recursion),
    },
    Mistake {
        name: "burst-only",
        description: sentence!("The program clicks one cell until it bursts."),
        advice: TRY_EVERY_CELL,
        model: tries(Clicks { until_it_bursts: true, ..Clicks::ALL }),
    },
    Mistake {
        name: "no-empty-click",
        description: sentence!("The program never clicks an empty cell."),
        advice: sentence!(
            "An empty cell may be clicked too, and then holds 1. That small bubble can stop a drop, so try all 16 cells."
        ),
        model: tries(Clicks { skipped_values: 1 << 0, ..Clicks::ALL }),
    },
    Mistake {
        name: "no-click-on-one",
        description: sentence!("The program never clicks a cell that holds 1."),
        advice: TRY_EVERY_CELL,
        model: tries(Clicks { skipped_values: 1 << 1, ..Clicks::ALL }),
    },
    Mistake {
        name: "no-last-cell",
        description: sentence!("The program never clicks one of the corners."),
        advice: CHECK_THE_LOOP,
        model: tries(Clicks { skipped_cell: Some(15), ..Clicks::ALL }),
    },
    Mistake {
        name: "fours-only",
        description: sentence!("The program clicks only cells that burst at once."),
        advice: TRY_EVERY_CELL,
        model: tries(Clicks { skipped_values: 0b1111, ..Clicks::ALL }),
    },
    Mistake {
        name: "reading-order",
        description: sentence!("The program tries clicks only in one order, such as row by row."),
        advice: sentence!(
            "The order of clicks matters, because each cascade changes the board. After every click, try all 16 cells again."
        ),
        model: tries(Clicks { order: Some(Symmetry::from_bits(0)), ..Clicks::ALL }),
    },
    Mistake {
        name: "one-click-a-cell",
        description: sentence!("The program clicks no cell twice."),
        advice: CLICK_AGAIN,
        model: tries(Clicks { most_on_a_cell: 1, ..Clicks::ALL }),
    },
    Mistake {
        name: "two-clicks-a-cell",
        description: sentence!("The program clicks no cell more than twice."),
        advice: CLICK_AGAIN,
        model: tries(Clicks { most_on_a_cell: 2, ..Clicks::ALL }),
    },
    Mistake {
        name: "limit-4",
        description: sentence!("The program searches one click too few."),
        advice: sentence!(
            "A solution of exactly 5 clicks counts. Check where your search stops, and that it looks at the board after the fifth click."
        ),
        model: solves(WrongSolver { limit: 4, ..WrongSolver::RIGHT }),
    },
    Mistake {
        name: "limit-6",
        description: sentence!("The program searches one click too many."),
        advice: FIVE_AT_MOST,
        model: solves(WrongSolver { limit: 6, ..WrongSolver::RIGHT }),
    },
    Mistake {
        name: "empty-board",
        description: sentence!("The program does not answer 0 for the empty board."),
        advice: sentence!(
            "A board that is empty from the start needs no click, so its answer is 0. Check for that before the first click."
        ),
        model: solves(WrongSolver { never_zero: true, ..WrongSolver::RIGHT }),
    },
    Mistake {
        name: "no-minus-one",
        description: sentence!("The program prints another number where -1 is right."),
        advice: FIVE_AT_MOST,
        model: solves(WrongSolver { never_minus_one: true, ..WrongSolver::RIGHT }),
    },
];

static G2048: [Mistake; 10] = [
    Mistake {
        name: "16-bit",
        description: sentence!("The program keeps the score in a signed 16-bit integer."),
        advice: USE_32_BITS,
        model: scores(ScoreSlip::Signed16Bits),
    },
    Mistake {
        name: "unsigned-16-bit",
        description: sentence!("The program keeps the score in an unsigned 16-bit integer."),
        advice: USE_32_BITS,
        model: scores(ScoreSlip::Unsigned16Bits),
    },
    Mistake {
        name: "stops-at-2048",
        description: sentence!("The program scores tiles above 2048 too low."),
        advice: TILES_GO_ON,
        model: scores(ScoreSlip::StopsAt(2048)),
    },
    Mistake {
        name: "stops-at-32768",
        description: sentence!("The program scores the tile 65536 too low."),
        advice: TILES_GO_ON,
        model: scores(ScoreSlip::StopsAt(32768)),
    },
    Mistake {
        name: "counts-twos",
        description: sentence!("The program scores each tile as if its 2s had scored too."),
        advice: COUNT_THE_MERGES,
        model: scores(ScoreSlip::ExtraRoundFrom(2)),
    },
    Mistake {
        name: "sums-tiles",
        description: sentence!("The program adds the tiles up."),
        advice: COUNT_THE_MERGES,
        model: scores(ScoreSlip::OwnValueFrom(2)),
    },
    Mistake {
        name: "largest-only",
        description: sentence!("The program counts only the largest tile."),
        advice: EVERY_TILE_COUNTS,
        model: scores(ScoreSlip::LargestOnly),
    },
    Mistake {
        name: "equal-tiles-once",
        description: sentence!("The program scores equal tiles only once."),
        advice: EVERY_TILE_COUNTS,
        model: scores(ScoreSlip::EqualTilesOnce),
    },
    Mistake {
        name: "skips-last-cell",
        description: sentence!("The program leaves out one of the corners."),
        advice: CHECK_THE_LOOP,
        model: scores(ScoreSlip::Skips(15)),
    },
    Mistake {
        name: "prints-float",
        description: sentence!(
            "The program prints a floating-point number, which reads 1e+06 from a million on."
        ),
        advice: sentence!(
            "Keep the score in an integer type, and print that. Functions such as pow and log2 give floating-point numbers, so round their results."
        ),
        model: scores(ScoreSlip::PrintsFloat),
    },
];

// These two diagnoses go by a program's answers alone, and their models are not used.
pub static RIGHT_NUMBERS: Mistake = Mistake {
    name: "right-numbers",
    description: sentence!("The last number that the program prints is right on every test."),
    advice: sentence!(
        "The hard part is done. Print just that integer, and let the program end normally within the limits."
    ),
    model: solves(WrongSolver::RIGHT),
};
pub static CONSTANT: Mistake = Mistake {
    name: "constant",
    description: sentence!("The program prints the same number on every test."),
    advice: sentence!(
        "Check that it reads all 16 numbers, and that what it prints depends on them."
    ),
    model: solves(WrongSolver::RIGHT),
};
