//! Takes results in any order, and consumes them in the right one.

use std::collections::BTreeMap;

/// Takes each result, and then `None` for the end.
pub type Consumer<T, E> = Box<dyn FnMut(Option<T>) -> Result<(), E> + Send>;

pub struct Sink<T, E> {
    /// Until the end or the first failure.
    consume: Option<Consumer<T, E>>,
    /// The results that came early.
    waiting: BTreeMap<usize, Option<T>>,
    /// The number of the result that is consumed next.
    due: usize,
    /// The most results that may wait.
    backlog: usize,
}

impl<T, E> Sink<T, E> {
    pub fn new(consume: Consumer<T, E>, backlog: usize) -> Self {
        Self { consume: Some(consume), waiting: BTreeMap::new(), due: 0, backlog }
    }

    pub fn has_ended(&self) -> bool {
        self.consume.is_none()
    }

    pub fn has_room_for(&self, number: usize) -> bool {
        self.has_ended() || number <= self.due + self.backlog
    }

    /// Takes a result, and consumes all that are then due. Returns the outcome if that ends the job.
    pub fn put(&mut self, number: usize, result: Option<T>) -> Option<Result<(), E>> {
        let consume = self.consume.as_mut()?;
        self.waiting.insert(number, result);
        while let Some(result) = self.waiting.remove(&self.due) {
            self.due += 1;
            let is_last = result.is_none();
            let outcome = consume(result);
            if is_last || outcome.is_err() {
                self.consume = None;
                return Some(outcome);
            }
        }
        None
    }
}
