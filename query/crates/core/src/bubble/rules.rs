//! The plain simulator. It reads like the rules, and shares no code with the fast one.

use super::Cell;

/// The cells, row by row.
pub type Grid = [u8; 16];

/// Where a drop is heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
}

/// A drop in flight.
#[derive(Clone, Copy, Debug)]
pub struct Droplet {
    /// The cell that it is in, in reading order.
    pub cell: usize,
    /// Where it goes next.
    pub heading: Heading,
}

impl Droplet {
    /// The drop one cell further on, unless it leaves the board.
    fn moved(self) -> Option<Self> {
        let row = self.cell / 4;
        let column = self.cell % 4;
        let cell = match self.heading {
            Heading::Up if row > 0 => self.cell - 4,
            Heading::Down if row < 3 => self.cell + 4,
            Heading::Left if column > 0 => self.cell - 1,
            Heading::Right if column < 3 => self.cell + 1,
            _ => return None,
        };
        Some(Self { cell, ..self })
    }
}

/// A board in the middle of a cascade.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The bubbles.
    pub grid: Grid,
    /// The drops in flight.
    pub drops: Vec<Droplet>,
}

impl Scene {
    /// A board on which no drop flies.
    pub fn still(grid: Grid) -> Self {
        Self { grid, drops: Vec::new() }
    }

    /// The moment after a click.
    pub fn after_click(mut grid: Grid, cell: Cell) -> Self {
        grid[cell.index()] += 1;
        let mut scene = Self::still(grid);
        scene.burst();
        scene
    }

    /// Lets one second pass.
    pub fn tick(&mut self) {
        let Self { grid, drops } = self;
        drops.retain_mut(|drop| {
            let Some(moved) = drop.moved() else { return false };
            *drop = moved;
            let flies_on = grid[drop.cell] == 0;
            grid[drop.cell] += u8::from(!flies_on);
            flies_on
        });
        self.burst();
    }

    fn burst(&mut self) {
        for cell in 0..16 {
            if self.grid[cell] >= 5 {
                self.grid[cell] = 0;
                let headings = [Heading::Up, Heading::Down, Heading::Left, Heading::Right];
                self.drops.extend(headings.map(|heading| Droplet { cell, heading }));
            }
        }
    }
}

/// The grid after a click on `cell`, once no drop flies.
pub fn click(grid: Grid, cell: Cell) -> Grid {
    let mut scene = Scene::after_click(grid, cell);
    while !scene.drops.is_empty() {
        scene.tick();
    }
    scene.grid
}
