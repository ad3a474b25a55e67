//! `query explain`.

use std::fmt::Write;

use anyhow::Result;
use bubble_core::bubble::rules::{Heading, Scene};
use query::{Board, Cell, MAX_CLICKS, Solver};

use crate::batch::{self, Printout};
use crate::inputs::{self, InputArgs};
use crate::table_args::TableArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: Args) -> Result<()> {
    let solver = args.table.solver()?;
    let chunks = args.input.chunks("explain", false, inputs::SMALL);
    batch::run(chunks, args.table.threads(), false, move |batch| {
        let drawings = batch.boards.iter().map(|&board| explain(&solver, board));
        let drawings = drawings.collect::<Result<Vec<_>>>()?;
        Ok(Printout::of_lines(batch, &drawings, |some, text| text.extend(some.concat().bytes())))
    })
}

/// A drawing of the board, of each click, and of each second while drops fly.
fn explain(solver: &Solver, board: Board) -> Result<String> {
    let mut grid = board.cells();
    let mut text = format!("Board:\n{}", draw(&Scene::still(grid)));
    let Some(clicks) = solver.solution(board)? else {
        return Ok(text + &format!("Answer: -1. No {MAX_CLICKS} clicks empty this board.\n\n"));
    };
    for (number, &cell) in (1..).zip(&clicks) {
        let mut scene = Scene::after_click(grid, cell);
        let effect =
            if scene.drops.is_empty() { "" } else { " bursts the bubble into drops (^ v < >)" };
        write!(text, "Click {number} at {cell}{effect}:\n{}", draw(&scene))?;
        let mut second = 0;
        while !scene.drops.is_empty() {
            scene.tick();
            second += 1;
            write!(text, "After second {second}:\n{}", draw(&scene))?;
        }
        grid = scene.grid;
    }
    Ok(text + &summary(&clicks) + "\n\n")
}

fn summary(clicks: &[Cell]) -> String {
    let answer = clicks.len();
    let count = bubble_text::counted(answer, "click");
    let mut text = format!("Answer: {answer}. The board is empty after {count}.");
    if answer > 0 {
        let cells: Vec<String> = clicks.iter().map(ToString::to_string).collect();
        text += &format!("\nClicks: {}", cells.join(" "));
    }
    text
}

fn draw(scene: &Scene) -> String {
    let mut text = String::new();
    for cell in 0..16 {
        text += &format!("{:>5}", draw_cell(scene, cell));
        if cell % 4 == 3 {
            text.push('\n');
        }
    }
    text + "\n"
}

/// The cell's bubble, or else the drops that fly over it, or else a dot.
fn draw_cell(scene: &Scene, cell: usize) -> String {
    let drops = scene.drops.iter().filter(|drop| drop.cell == cell);
    let arrows: String = drops.map(|drop| arrow(drop.heading)).collect();
    match scene.grid[cell] {
        0 if arrows.is_empty() => ".".into(),
        0 => arrows,
        value => value.to_string(),
    }
}

fn arrow(heading: Heading) -> char {
    match heading {
        Heading::Up => '^',
        Heading::Down => 'v',
        Heading::Left => '<',
        Heading::Right => '>',
    }
}
