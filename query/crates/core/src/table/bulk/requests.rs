//! Turns boards into requests: their keys, in a good order for looking them up.

use fearless_simd::{Level, dispatch};

use crate::bubble::Board;
use crate::bubble::key::{RING, RingIndex, SETTINGS};
use crate::bubble::quad::{self, Quads};
use crate::bubble::symmetry::Symmetry;
use crate::prefetch::prefetch;
use crate::sieve::Sieve;

/// The boards whose keys are made together.
const STRETCH: usize = 512;
/// So few requests seldom share one of the 25,000 pages of the cores, so sorting them gains nothing.
const MAX_UNSORTED: usize = 1 << 15;
/// The requests that the sort moves at a time.
const WRITTEN_TOGETHER: usize = 64;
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
    fn new(core: u32, quads: Quads, place: u32) -> Self {
        let corners = u64::from(quads.0 as u16);
        Self(
            u64::from(core) << Self::CORE_SHIFT | corners << Self::CORNERS_SHIFT | u64::from(place),
        )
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
    stretch: Stretch,
    unsorted: Vec<Request>,
    sorted: Vec<Request>,
}

/// Room for the boards whose keys are being made. Clearing it for each stretch would take time.
struct Stretch {
    is_kept: [bool; STRETCH],
    kept: [Board; STRETCH],
    places: [u32; STRETCH],
    rings: [u32; STRETCH],
    quads: [Quads; STRETCH],
    requests: [Request; STRETCH],
}

impl<'a> Requests<'a> {
    pub fn new(rings: &'a RingIndex, cores: usize) -> Self {
        let stretch = Stretch {
            is_kept: [true; _],
            kept: [Board::EMPTY; _],
            places: [0; _],
            rings: [0; _],
            quads: [Quads(0); _],
            requests: [Request(0); _],
        };
        Self { rings, cores, stretch, unsorted: Vec::new(), sorted: Vec::new() }
    }

    /// A request for each board that the sieve keeps and whose ring is listed. If there are many,
    /// they come roughly in the order of their cores.
    pub fn for_boards(&mut self, simd: Level, boards: &[Board], sieve: Sieve) -> &[Request] {
        self.unsorted.clear();
        self.unsorted.reserve(boards.len());
        for (number, boards) in boards.chunks(STRETCH).enumerate() {
            dispatch!(simd, _ => self.add(boards, (number * STRETCH) as u32, sieve));
        }
        if self.unsorted.len() <= MAX_UNSORTED {
            return &self.unsorted;
        }
        self.sort();
        &self.sorted
    }

    #[inline(always)]
    fn add(&mut self, boards: &[Board], first_place: u32, sieve: Sieve) {
        let Stretch { is_kept, kept, places, rings, quads, requests } = &mut self.stretch;
        let boards = if sieve.is_on() {
            is_kept
                .iter_mut()
                .zip(boards)
                .for_each(|(is_kept, &board)| *is_kept = sieve.keeps(board));
            // Which boards are kept is unpredictable, so no branch depends on it.
            let mut len = 0;
            for ((&board, &is_kept), place) in boards.iter().zip(&*is_kept).zip(first_place..) {
                kept[len % STRETCH] = board;
                places[len % STRETCH] = place;
                len += usize::from(is_kept);
            }
            &kept[..len]
        } else {
            places.iter_mut().zip(first_place..).for_each(|(slot, place)| *slot = place);
            boards
        };

        let count = boards.len();
        let (rings, quads, places) = (&mut rings[..count], &mut quads[..count], &places[..count]);
        for i in 0..count {
            rings[i] = quad::in_base(5, boards[i].0, &RING);
            quads[i] = Quads::of(boards[i].0);
        }

        let entries = rings;
        gather(self.rings.entries(), entries);
        let requests = &mut requests[..count];
        for i in 0..count {
            let turned = quads[i].turned(entries[i]);
            // It wraps only for an absent ring.
            let first_core = (entries[i] >> Symmetry::BITS).wrapping_mul(SETTINGS as u32);
            requests[i] = Request::new(first_core.wrapping_add(turned.centre()), turned, places[i]);
        }
        // Only the tables of tests leave rings out.
        if entries.iter().fold(false, |any, &entry| any | (entry == RingIndex::ABSENT)) {
            let listed =
                requests.iter().zip(&*entries).filter(|&(_, &entry)| entry != RingIndex::ABSENT);
            self.unsorted.extend(listed.map(|(&request, _)| request));
        } else {
            self.unsorted.extend_from_slice(requests);
        }
    }

    /// One pass of a counting sort, by the core's high bits.
    fn sort(&mut self) {
        let wanted_bins = (self.unsorted.len() / BIN_SIZE).min(MAX_BINS);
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
        // The places are far apart, so some are loaded before any is written.
        for requests in self.unsorted.chunks(WRITTEN_TOGETHER) {
            let mut places = [0; WRITTEN_TOGETHER];
            for (place, &request) in places.iter_mut().zip(requests) {
                let free = &mut bins[bin_of(request)];
                *place = *free;
                *free += 1;
                prefetch(sorted, *place as usize);
            }
            for (&place, &request) in places.iter().zip(requests) {
                sorted[place as usize] = request;
            }
        }
    }
}

/// Replaces each index with its entry. Inlined, it would become vector gathers, which are slower.
#[inline(never)]
fn gather(entries: &[u32], indexes: &mut [u32]) {
    indexes.iter().for_each(|&index| prefetch(entries, index as usize));
    indexes.iter_mut().for_each(|index| *index = entries[*index as usize]);
}
