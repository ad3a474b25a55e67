//! Takes results in any order, and consumes them in the right one.

use std::collections::BTreeMap;

pub type Consumer<T, E> = Box<dyn FnMut(T) -> Result<(), E> + Send>;

pub struct Sink<T, E> {
    /// Until the last result or the first failure.
    consume: Option<Consumer<T, E>>,
    /// The results that came early, each with whether it is the last.
    waiting: BTreeMap<usize, (T, bool)>,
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
    pub fn put(&mut self, number: usize, result: T, is_last: bool) -> Option<Result<(), E>> {
        let consume = self.consume.as_mut()?;
        self.waiting.insert(number, (result, is_last));
        while let Some((result, is_last)) = self.waiting.remove(&self.due) {
            self.due += 1;
            let outcome = consume(result);
            if is_last || outcome.is_err() {
                self.consume = None;
                return Some(outcome);
            }
        }
        None
    }
}
