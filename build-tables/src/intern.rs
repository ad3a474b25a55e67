//! Stores equal values once, and numbers them in order of first appearance.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use query::internal::prefetch;

use crate::memory::big_vec;

/// How many values ahead a slot is prefetched. The value that it names follows at half of that.
const LOOKAHEAD: usize = 32;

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

impl<T: Copy + Eq + Hash> Interner<T> {
    pub fn new() -> Self {
        Self { values: big_vec((8 << 20) / size_of::<T>()), slots: vec![VACANT; 16] }
    }

    /// The distinct values, by id.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// Appends the id of each value in `batch` to `ids`.
    pub fn intern(&mut self, batch: &[T], ids: &mut Vec<u32>) {
        while (self.values.len() + batch.len()) * 4 > self.slots.len() * 3 {
            self.grow();
        }
        let hashes: Vec<u32> =
            batch.iter().map(|value| FixedState::default().hash_one(value) as u32).collect();
        for (index, value) in batch.iter().enumerate() {
            if let Some(&hash) = hashes.get(index + LOOKAHEAD) {
                prefetch(&self.slots, self.home(hash));
            }
            if let Some(&hash) = hashes.get(index + LOOKAHEAD / 2) {
                let slot = self.slots[self.probe(hash, |slot| slot.hash == hash)];
                prefetch(&self.values, if slot == VACANT { 0 } else { slot.id as usize });
            }
            let hash = hashes[index];
            let place = self
                .probe(hash, |slot| slot.hash == hash && self.values[slot.id as usize] == *value);
            if self.slots[place] == VACANT {
                self.slots[place] = Slot { hash, id: self.values.len() as u32 };
                self.values.push(*value);
            }
            ids.push(self.slots[place].id);
        }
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
        let mut slots = big_vec(2 * self.slots.len());
        slots.resize(2 * self.slots.len(), VACANT);
        for slot in std::mem::replace(&mut self.slots, slots) {
            if slot != VACANT {
                let place = self.probe(slot.hash, |_| false);
                self.slots[place] = slot;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn ids_follow_first_appearance() {
        // Enough values that some share their 32-bit hash.
        let values: Vec<u64> = (0..900_000).map(|index: u64| index * index % 700_001).collect();
        let (mut interner, mut ids) = (Interner::new(), Vec::new());
        values.chunks(1000).for_each(|batch| interner.intern(batch, &mut ids));

        let (distinct, mut naive) = (interner.into_values(), HashMap::new());
        for (value, id) in values.into_iter().zip(ids) {
            let next = naive.len() as u32;
            assert_eq!((id, distinct[id as usize]), (*naive.entry(value).or_insert(next), value));
        }
    }
}
