//! Stores equal values once, and numbers them in order of first appearance.

use std::hash::{BuildHasher, Hasher};

use bubble_core::prefetch;
use foldhash::fast::FixedState;
use rayon::prelude::*;

use crate::memory::big_vec;

/// Values are looked up this many at a time, so that their cache misses overlap.
const STRETCH: usize = 512;

/// A hash set with linear probing. Unlike the usual ones, it overlaps a batch's cache misses.
pub struct Interner<T> {
    values: Vec<T>,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, PartialEq)]
struct Slot {
    hash: u32,
    id: u32,
}

const VACANT: Slot = Slot { hash: 0, id: u32::MAX };

impl<T: AsRef<[u32]> + Copy + Eq + Sync> Interner<T> {
    /// It grows past `capacity` if it must, but on one thread.
    pub fn with_capacity(capacity: usize) -> Self {
        let slots = vacant_slots((capacity * 4).div_ceil(3).next_power_of_two());
        Self { values: big_vec(capacity), slots }
    }

    /// The distinct values, by id.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// Appends the id of each value in `batch` to `ids`. Known values are found on all threads, and
    /// new ones are then added in order, so the ids do not depend on the threads.
    pub fn intern(&mut self, batch: &[T], ids: &mut Vec<u32>) {
        let start = ids.len();
        ids.resize(start + batch.len(), VACANT.id);
        let ids = &mut ids[start..];
        let stretches = batch.par_chunks(STRETCH).zip(ids.par_chunks_mut(STRETCH)).with_min_len(4);
        stretches.for_each(|(values, ids)| self.find(values, ids));

        let new: Vec<usize> = (0..batch.len()).filter(|&index| ids[index] == VACANT.id).collect();
        while (self.values.len() + new.len()) * 4 > self.slots.len() * 3 {
            self.grow();
        }
        for stretch in new.chunks(STRETCH) {
            let hashes = self.hash_and_prefetch(stretch.iter().map(|&index| &batch[index]));
            for (&index, hash) in stretch.iter().zip(hashes) {
                let place = self.place_of(hash, &batch[index]);
                if self.slots[place] == VACANT {
                    self.slots[place] = Slot { hash, id: self.values.len() as u32 };
                    self.values.push(batch[index]);
                }
                ids[index] = self.slots[place].id;
            }
        }
    }

    /// Sets the id of each value that is known.
    fn find(&self, values: &[T], ids: &mut [u32]) {
        let hashes = self.hash_and_prefetch(values.iter());
        for (id, &hash) in ids.iter_mut().zip(&hashes) {
            *id = self.slots[self.probe(hash, |slot| slot.hash == hash)].id;
        }
        ids.iter()
            .for_each(|&id| prefetch(&self.values, if id == VACANT.id { 0 } else { id as usize }));
        // After a hash collision the id is another value's. `intern` then probes on, as for a new one.
        for (id, value) in ids.iter_mut().zip(values) {
            if self.values.get(*id as usize) != Some(value) {
                *id = VACANT.id;
            }
        }
    }

    fn hash_and_prefetch<'a>(&self, values: impl Iterator<Item = &'a T>) -> Vec<u32>
    where
        T: 'a,
    {
        let hashes: Vec<u32> = values.map(|value| hash(value.as_ref())).collect();
        hashes.iter().for_each(|&hash| prefetch(&self.slots, self.home(hash)));
        hashes
    }

    /// The slot that has this value, or the one where it belongs.
    fn place_of(&self, hash: u32, value: &T) -> usize {
        self.probe(hash, |slot| slot.hash == hash && self.values[slot.id as usize] == *value)
    }

    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// The first slot from the hash's home on that is vacant or `wanted`.
    fn probe(&self, hash: u32, wanted: impl Fn(Slot) -> bool) -> usize {
        let mut place = self.home(hash);
        while self.slots[place] != VACANT && !wanted(self.slots[place]) {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    fn grow(&mut self) {
        let slots = vacant_slots(2 * self.slots.len());
        for slot in std::mem::replace(&mut self.slots, slots) {
            if slot != VACANT {
                let place = self.probe(slot.hash, |_| false);
                self.slots[place] = slot;
            }
        }
    }
}

/// It hashes word by word, which gets inlined. `Hash` for an array would cost a call.
#[inline(always)]
fn hash(words: &[u32]) -> u32 {
    let mut hasher = FixedState::default().build_hasher();
    words.iter().for_each(|&word| hasher.write_u32(word));
    hasher.finish() as u32
}

fn vacant_slots(count: usize) -> Vec<Slot> {
    let mut slots = big_vec(count);
    slots.par_extend(rayon::iter::repeat_n(VACANT, count));
    slots
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    #[test]
    fn ids_follow_first_appearance() {
        // Enough values that some share their 32-bit hash.
        let values: Vec<[u32; 1]> =
            (0..900_000).map(|index: u64| [(index * index % 700_001) as u32]).collect();
        let mut interner = Interner::with_capacity(0);
        let mut ids = Vec::new();
        values.chunks(1000).for_each(|batch| interner.intern(batch, &mut ids));

        let distinct = interner.into_values();
        let mut naive = HashMap::new();
        let hashes: HashSet<u32> = distinct.iter().map(|value| hash(value)).collect();
        assert!(hashes.len() < distinct.len());
        for (value, id) in values.into_iter().zip(ids) {
            let next = naive.len() as u32;
            assert_eq!(id, *naive.entry(value).or_insert(next));
            assert_eq!(distinct[id as usize], value);
        }
    }
}
