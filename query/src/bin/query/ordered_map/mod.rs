//! Maps items on several threads, and hands the results on in the items' order.

mod sink;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;

use self::sink::Sink;

/// For each thread, the results that may wait for an earlier one. This bounds memory. Up to that, a
/// slow core does not hold up a fast one.
const BACKLOG: usize = 4;

/// Maps each item, and consumes the results in order and then `None`, until `consume` fails.
///
/// Each thread takes an item, maps it, and consumes whatever is then due. So `map` may wait for the
/// `map` of an earlier item.
///
/// No thread is joined: after a failure, one may still wait for an item that never comes.
pub fn ordered_map<T: Send + 'static, U: Send + 'static, E: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    map: impl Fn(T) -> U + Send + Sync + 'static,
    consume: impl FnMut(Option<U>) -> Result<(), E> + Send + 'static,
) -> Result<(), E> {
    let (end, outcome) = channel();
    let job = Arc::new(Job {
        threads,
        source: Mutex::new(Box::new(items.map(Some).chain([None]).enumerate())),
        map: Box::new(map),
        sink: Mutex::new(Sink::new(Box::new(consume), BACKLOG * threads)),
        result_put: Condvar::new(),
        end,
    });
    if !job.start_thread() {
        job.work();
    }
    outcome.recv().expect("the job holds the sender")
}

struct Job<T, U, E> {
    threads: usize,
    /// The numbered items, and then `None` for the end.
    source: Mutex<Box<dyn Iterator<Item = (usize, Option<T>)> + Send>>,
    map: Box<dyn Fn(T) -> U + Send + Sync>,
    sink: Mutex<Sink<U, E>>,
    result_put: Condvar,
    end: Sender<Result<(), E>>,
}

impl<T: Send + 'static, U: Send + 'static, E: Send + 'static> Job<T, U, E> {
    /// Returns whether the system had a thread to spare.
    fn start_thread(self: &Arc<Self>) -> bool {
        let job = Arc::clone(self);
        thread::Builder::new().spawn(move || job.work()).is_ok()
    }

    fn work(self: &Arc<Self>) {
        let next_item = || lock(&self.source).next();
        while let Some((number, item)) = next_item() {
            // One more thread for each item, so that a small job starts few. Fewer will do as well.
            if number + 1 < self.threads && item.is_some() {
                self.start_thread();
            }
            if !self.hand_on(number, item.map(&self.map)) {
                return;
            }
        }
    }

    /// Returns whether more results are wanted.
    fn hand_on(&self, number: usize, result: Option<U>) -> bool {
        let has_room =
            self.result_put.wait_while(lock(&self.sink), |sink| !sink.has_room_for(number));
        let mut sink = has_room.expect("no thread panicked");
        if let Some(outcome) = sink.put(number, result) {
            let _ = self.end.send(outcome);
        }
        self.result_put.notify_all();
        !sink.has_ended()
    }
}

/// These locks are mostly held for less time than a sleeping core takes to wake, so it tries for a
/// while first.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..300 {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        thread::yield_now();
    }
    mutex.lock().expect("no thread panicked")
}
