//! From boards to their keys, sorted by core.

use fearless_simd::{Level, dispatch};

use crate::bubble::Board;
use crate::bubble::key::{RING, RingIndex, SETTINGS};
use crate::bubble::quad::{self, Quads};
use crate::bubble::symmetry::Symmetry;
use crate::prefetch::prefetch;
use crate::sieve::Sieve;

/// The boards whose keys are made together.
const STRETCH: usize = 512;
/// The sort puts about so many requests into a bin, and leaves each bin unsorted.
const BIN_SIZE: usize = 32;
/// With more bins, the places that the sort writes to would not stay in the cache.
const MAX_BINS: usize = 4096;

/// A board to be looked up, in one word. From the top: its core, its corners, and its place among
/// the boards.
#[derive(Clone, Copy, Default)]
pub struct Request(u64);

impl Request {
    const CORNERS_SHIFT: u32 = 20;
    const CORE_SHIFT: u32 = Self::CORNERS_SHIFT + u16::BITS;
    /// How many places fit.
    pub const PLACES: usize = 1 << Self::CORNERS_SHIFT;
    /// How many cores fit.
    pub const CORES: usize = 1 << (u64::BITS - Self::CORE_SHIFT);

    #[inline(always)]
    fn new(core: u32, quads: Quads, place: usize) -> Self {
        let corners = u64::from(quads.0 as u16);
        Self(u64::from(core) << Self::CORE_SHIFT | corners << Self::CORNERS_SHIFT | place as u64)
    }

    #[inline(always)]
    pub fn core(self) -> u32 {
        (self.0 >> Self::CORE_SHIFT) as u32
    }

    #[inline(always)]
    pub fn corners(self) -> Quads {
        Quads(u32::from((self.0 >> Self::CORNERS_SHIFT) as u16))
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize % Self::PLACES
    }
}

/// Makes the requests for one group of boards after another, in the same memory.
pub struct Requests<'a> {
    rings: &'a RingIndex,
    /// How many the table has.
    cores: usize,
    unsorted: Vec<Request>,
    sorted: Vec<Request>,
}

impl<'a> Requests<'a> {
    pub fn new(rings: &'a RingIndex, cores: usize) -> Self {
        Self { rings, cores, unsorted: Vec::new(), sorted: Vec::new() }
    }

    /// A request for each board that the sieve keeps and whose ring is listed, roughly in the order
    /// of their cores.
    pub fn sorted(&mut self, simd: Level, boards: &[Board], sieve: Sieve) -> &[Request] {
        self.unsorted.clear();
        self.unsorted.reserve(boards.len());
        for (number, boards) in boards.chunks(STRETCH).enumerate() {
            dispatch!(simd, _ => self.add(boards, number * STRETCH, sieve));
        }
        self.sort();
        &self.sorted
    }

    #[inline(always)]
    fn add(&mut self, boards: &[Board], first_place: usize, sieve: Sieve) {
        let count = boards.len();
        let rings = &mut [0; STRETCH][..count];
        let quads = &mut [Quads::default(); STRETCH][..count];
        let is_wanted = &mut [true; STRETCH][..count];
        if sieve.is_on() {
            for i in 0..count {
                is_wanted[i] = sieve.keeps(boards[i]);
            }
        }
        for i in 0..count {
            // A dropped board takes ring 0, whose entry stays in the cache.
            rings[i] = quad::in_base(5, boards[i].0, &RING) * u32::from(is_wanted[i]);
            quads[i] = Quads::of(boards[i].0);
        }

        let entries = rings;
        gather(self.rings.entries(), entries);
        let requests = &mut [Request::default(); STRETCH][..count];
        for i in 0..count {
            let turned = quads[i].turned(entries[i]);
            // It wraps only for an absent ring.
            let first_core = (entries[i] >> Symmetry::BITS).wrapping_mul(SETTINGS as u32);
            let core = first_core.wrapping_add(turned.centre());
            requests[i] = Request::new(core, turned, first_place + i);
            is_wanted[i] &= entries[i] != RingIndex::ABSENT;
        }

        let mut len = count;
        if !is_wanted.iter().fold(true, |all, &one| all & one) {
            // Which boards are wanted is unpredictable, so no branch depends on it.
            len = 0;
            for i in 0..count {
                requests[len] = requests[i];
                len += usize::from(is_wanted[i]);
            }
        }
        self.unsorted.extend_from_slice(&requests[..len]);
    }

    /// One pass of a counting sort, by the core's high bits.
    fn sort(&mut self) {
        let wanted_bins = (self.unsorted.len() / BIN_SIZE).clamp(1, MAX_BINS);
        let shift = self.cores.div_ceil(wanted_bins).next_power_of_two().ilog2();
        let bin_of = |request: Request| (request.core() >> shift) as usize;

        // For each bin, first its size and then its next free place.
        let mut bins = vec![0_u32; (self.cores >> shift) + 1];
        self.unsorted.iter().for_each(|&request| bins[bin_of(request)] += 1);
        let mut start = 0;
        for bin in &mut bins {
            start += std::mem::replace(bin, start);
        }
        self.sorted.resize(self.unsorted.len(), Request::default());
        let sorted = &mut self.sorted[..];
        for &request in &self.unsorted {
            let free = &mut bins[bin_of(request)];
            sorted[*free as usize] = request;
            *free += 1;
        }
    }
}

/// Replaces each index with its entry. Inlined, it would become vector gathers, which are slower.
#[inline(never)]
fn gather(entries: &[u32], indexes: &mut [u32]) {
    indexes.iter().for_each(|&index| prefetch(entries, index as usize));
    indexes.iter_mut().for_each(|index| *index = entries[*index as usize]);
}
