//! A pupil's plain right program, in which any one number, operator or variable can be changed. So
//! nobody chose these mistakes. It searches breadth first, and knows a board by a key in base 5.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet, VecDeque};
use std::fmt;
use std::panic::Location;

type Grid = [[i8; 4]; 4];

/// A run with more seconds in a cascade, drops in flight or boards in its search counts as hung.
const MOST_SECONDS: usize = 100;
const MOST_DROPS: usize = 500;
const MOST_BOARDS: usize = 200_000;

/// A token of [`Program`], by its place in this file, and which of its alternatives stands there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mutant {
    token: (u32, u32),
    alternative: usize,
}

impl Mutant {
    pub fn all() -> Vec<Self> {
        let program = Program { mutant: None, met: Some(RefCell::default()) };
        program.run([4, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3]);
        Vec::from_iter(program.met.unwrap().into_inner())
    }
}

impl fmt::Debug for Mutant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "mutants.rs:{}:{} #{}", self.token.0, self.token.1, self.alternative)
    }
}

/// There is none if the program leaves an array or hangs.
pub fn answer(mutant: Option<Mutant>, cells: [u8; 16]) -> Option<i64> {
    Program { mutant, met: None }.run(cells).map(i64::from)
}

struct Program {
    mutant: Option<Mutant>,
    /// Where the mutants are listed, if that is what it is run for.
    met: Option<RefCell<BTreeSet<Mutant>>>,
}

/// `for (int index = 0; index < 4; index++)`, with its own three tokens wherever it stands.
macro_rules! up_to_four {
    ($it:ident, $index:ident, $body:block) => {
        let mut $index = $it.token(0, [0, 1]);
        while $it.compare_at(1, $index, "<", $it.token(2, [4, 3, 5])) {
            $body
            $index = $index.checked_add(1)?;
        }
    };
}

impl Program {
    fn run(&self, cells: [u8; 16]) -> Option<i8> {
        let mut start = Grid::default();
        let mut input = cells.into_iter().map(u8::cast_signed);
        up_to_four!(self, i, {
            up_to_four!(self, j, {
                *at(&mut start, self.either(i, j), self.either(j, i))? = input.next().unwrap_or(0);
            });
        });
        let mut seen = HashSet::from([self.key(start)?]);
        let mut queue = VecDeque::from([(start, self.number(0))]);
        while let Some((board, clicks)) = queue.pop_front() {
            if self.is_empty(board)? {
                return Some(clicks);
            }
            if self.compare(clicks, "==", self.number(5)) {
                continue;
            }
            up_to_four!(self, i, {
                up_to_four!(self, j, {
                    let (row, column) = (self.either(i, j), self.either(j, i));
                    let next = self.click(self.either(board, start), row, column)?;
                    if seen.insert(self.key(next)?) {
                        queue.push_back((next, self.add(clicks, self.number(1))?));
                    }
                });
            });
            (seen.len() < MOST_BOARDS).then_some(())?;
        }
        Some(self.number(-1))
    }

    fn key(&self, mut board: Grid) -> Option<i64> {
        let mut key = i64::from(self.number(0));
        up_to_four!(self, i, {
            up_to_four!(self, j, {
                let value = *at(&mut board, self.either(i, j), self.either(j, i))?;
                key = key * i64::from(self.number(5)) + i64::from(value);
            });
        });
        Some(key)
    }

    fn is_empty(&self, mut board: Grid) -> Option<bool> {
        up_to_four!(self, i, {
            up_to_four!(self, j, {
                let value = *at(&mut board, self.either(i, j), self.either(j, i))?;
                if self.compare(value, "!=", self.number(0)) {
                    return Some(false);
                }
            });
        });
        Some(true)
    }

    fn click(&self, mut board: Grid, row: i8, column: i8) -> Option<Grid> {
        let down = [self.number(0), self.number(1), self.number(0), self.number(-1)];
        let right = [self.number(1), self.number(0), self.number(-1), self.number(0)];
        let clicked = at(&mut board, self.either(row, column), self.either(column, row))?;
        *clicked = self.add(*clicked, self.number(1))?;
        let mut drops = Vec::new();
        for _ in 0..MOST_SECONDS {
            up_to_four!(self, i, {
                up_to_four!(self, j, {
                    let value = *at(&mut board, self.either(i, j), self.either(j, i))?;
                    if self.compare(value, ">=", self.number(5)) {
                        *at(&mut board, self.either(i, j), self.either(j, i))? = self.number(0);
                        up_to_four!(self, way, {
                            drops.push((self.either(i, j), self.either(j, i), way as usize));
                        });
                    }
                });
            });
            if drops.is_empty() || drops.len() > MOST_DROPS {
                return drops.is_empty().then_some(board);
            }
            let mut next = Vec::new();
            for (r, c, way) in drops {
                let r = self.add(r, *self.either(down, right).get(way)?)?;
                let c = self.add(c, *self.either(right, down).get(way)?)?;
                let above = self.compare(self.either(r, c), "<", self.number(0));
                let below = self.compare(self.either(r, c), ">", self.number(3));
                let before = self.compare(self.either(c, r), "<", self.number(0));
                let after = self.compare(self.either(c, r), ">", self.number(3));
                if self.or(self.or(above, below), self.or(before, after)) {
                    continue;
                }
                let value = *at(&mut board, self.either(r, c), self.either(c, r))?;
                if self.compare(value, ">", self.number(0)) {
                    let hit = at(&mut board, self.either(r, c), self.either(c, r))?;
                    *hit = self.add(*hit, self.number(1))?;
                } else {
                    next.push((r, c, way));
                }
            }
            drops = next;
        }
        None
    }
}

/// The tokens. Each call in the program above is one, as `track_caller` tells them apart.
impl Program {
    /// The first of the `choices` is the right one. `part` tells apart the tokens of one macro call.
    #[track_caller]
    #[inline(always)]
    fn token<T: Copy, const N: usize>(&self, part: u32, choices: [T; N]) -> T {
        let token = (Location::caller().line(), Location::caller().column() + part);
        if let Some(met) = &self.met {
            met.borrow_mut().extend((1..N).map(|alternative| Mutant { token, alternative }));
        }
        match self.mutant {
            Some(mutant) if mutant.token == token => choices[mutant.alternative],
            _ => choices[0],
        }
    }

    #[track_caller]
    #[inline(always)]
    fn number(&self, number: i8) -> i8 {
        self.token(0, [number, number - 1, number + 1])
    }

    #[track_caller]
    #[inline(always)]
    fn either<T: Copy>(&self, right: T, similar: T) -> T {
        self.token(0, [right, similar])
    }

    #[track_caller]
    #[inline(always)]
    fn add(&self, one: i8, other: i8) -> Option<i8> {
        self.token(0, [one.checked_add(other), one.checked_sub(other)])
    }

    #[track_caller]
    #[inline(always)]
    fn or(&self, one: bool, other: bool) -> bool {
        self.token(0, [one || other, one && other])
    }

    #[track_caller]
    #[inline(always)]
    fn compare(&self, one: i8, sign: &str, other: i8) -> bool {
        self.compare_at(0, one, sign, other)
    }

    #[track_caller]
    #[inline(always)]
    fn compare_at(&self, part: u32, one: i8, sign: &str, other: i8) -> bool {
        let mut results =
            [one < other, one <= other, one > other, one >= other, one == other, one != other];
        let signs = ["<", "<=", ">", ">=", "==", "!="];
        results.swap(0, signs.iter().position(|&known| known == sign).unwrap());
        self.token(part, results)
    }
}

fn at(grid: &mut Grid, row: i8, column: i8) -> Option<&mut i8> {
    grid.get_mut(row as usize)?.get_mut(column as usize)
}
