//! A queue that allocates nothing, as a suite takes millions of cascades.

/// It holds up to 255 items. A cascade starts with 65 units of water at most and never gains any,
/// so it has at most 65 drops at a time, and 65 bursts in all.
pub struct Queue<T> {
    items: [T; 256],
    front: u8,
    back: u8,
}

impl<T: Copy> Queue<T> {
    /// An empty queue. The `filler` is never read. Make it in a `const` block: this crate is compiled
    /// for size, and would fill it item by item.
    pub const fn new(filler: T) -> Self {
        Self { items: [filler; _], front: 0, back: 0 }
    }

    pub fn len(&self) -> u8 {
        self.back.wrapping_sub(self.front)
    }

    pub fn get(&self, index: u8) -> T {
        self.items[usize::from(self.front.wrapping_add(index))]
    }

    pub fn push(&mut self, item: T) {
        self.items[usize::from(self.back)] = item;
        self.back = self.back.wrapping_add(1);
    }

    pub fn remove_front(&mut self, count: u8) {
        self.front = self.front.wrapping_add(count);
    }

    pub fn pop_front(&mut self) -> Option<T> {
        let first = (self.len() > 0).then(|| self.get(0))?;
        self.remove_front(1);
        Some(first)
    }

    pub fn pop_back(&mut self) -> Option<T> {
        let last = self.get(self.len().checked_sub(1)?);
        self.back = self.back.wrapping_sub(1);
        Some(last)
    }
}
