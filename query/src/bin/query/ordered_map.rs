//! Maps items on several threads, and hands the results on in the items' order.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, SendError, Sender, TrySendError, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::{iter, thread};

/// Items between taking and consuming for each thread, which bounds memory. Up to that, a slow core
/// does not hold up a fast one.
const BACKLOG: usize = 8;
/// Items in the queue for each thread: enough to last while the leader maps one.
const QUEUED: usize = 2;

type Task = Box<dyn FnOnce() + Send>;

/// Calls `consume` on each `map(item)` in order, until it fails.
///
/// One thread, the leader, takes the items, since a pipe is slower with several readers. It queues
/// them for its helpers, and helps whenever the queue is full. Items leave the queue in order, and
/// the thread that maps one consumes whatever is then due. So a result never waits for a later item,
/// and `map` may wait for the `map` of an earlier one.
///
/// No thread is joined: after a failure, the leader may still wait for an item that never comes.
pub fn ordered_map<T: Send + 'static, U: Send + 'static, E: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    map: impl Fn(T) -> U + Send + Sync + 'static,
    consume: impl FnMut(U) -> Result<(), E> + Send + 'static,
) -> Result<(), E> {
    let ((room, tokens), (outcome, report)) = (sync_channel(BACKLOG * threads), channel());
    let sink = Sink { consume, waiting: BTreeMap::new(), due: 0, tokens: Some(tokens), outcome };
    let shared = Arc::new((map, Mutex::new(sink)));
    // After the items comes `None`, for the end.
    let mut items = items.map(Some).chain([None]).enumerate();
    let mut tasks = iter::from_fn(move || -> Option<Task> {
        room.send(()).ok()?;
        let ((place, item), shared) = (items.next()?, Arc::clone(&shared));
        Some(Box::new(move || {
            let (map, sink) = &*shared;
            let result = item.map(map);
            sink.lock().expect("no thread panicked").put(place, result);
        }))
    });
    start_or_run(Box::new(move || lead(&mut tasks, threads)));
    report.recv().expect("no thread panicked")
}

/// Runs a task on a new thread or, if the system has none to spare, on this one.
fn start_or_run(task: Task) {
    let (hand_over, handed) = channel::<Task>();
    let _ = thread::Builder::new().spawn(move || handed.recv().map(|task| task()));
    if let Err(SendError(task)) = hand_over.send(task) {
        task();
    }
}

fn lead(tasks: &mut dyn Iterator<Item = Task>, threads: usize) {
    let (sender, queue) = sync_channel(QUEUED * threads);
    let (queue, mut has_helper) = (Arc::new(Mutex::new(queue)), false);
    for (place, task) in tasks.enumerate() {
        // One more helper for each task, so that a small job starts few. Fewer will do as well.
        if place + 1 < threads {
            let queue = Arc::clone(&queue);
            has_helper |= thread::Builder::new().spawn(move || help(&queue)).is_ok();
        }
        if !has_helper {
            task();
        } else if let Err(TrySendError::Full(task)) = sender.try_send(task) {
            // A helper that holds the lock is making room itself.
            let oldest = queue.try_lock().ok().and_then(|queue| queue.try_recv().ok());
            let _ = sender.send(task);
            oldest.into_iter().for_each(|task| task());
        }
    }
    drop(sender);
    help(&queue);
}

fn help(queue: &Mutex<Receiver<Task>>) {
    iter::from_fn(|| queue.lock().ok()?.recv().ok()).for_each(|task| task());
}

struct Sink<C, U, E> {
    consume: C,
    waiting: BTreeMap<usize, Option<U>>,
    due: usize,
    /// One for each item that is not yet consumed. Dropping them after a failure stops the leader.
    tokens: Option<Receiver<()>>,
    outcome: Sender<Result<(), E>>,
}

impl<C: FnMut(U) -> Result<(), E>, U, E> Sink<C, U, E> {
    fn put(&mut self, place: usize, result: Option<U>) {
        self.waiting.insert(place, result);
        while let Some(tokens) = &self.tokens
            && let Some(result) = self.waiting.remove(&self.due)
        {
            match result.map(&mut self.consume) {
                Some(Ok(())) => {
                    self.due += 1;
                    let _ = tokens.try_recv();
                }
                last => {
                    self.tokens = None;
                    let _ = self.outcome.send(last.unwrap_or(Ok(())));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Once;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_come_in_order_however_long_they_take() {
        for threads in [1, 2, 9] {
            let (sender, results) = channel();
            let uneven = |item: u64| {
                thread::sleep(Duration::from_micros(item * 37 % 11 * 50));
                2 * item
            };
            ordered_map(0..300, threads, uneven, move |result| sender.send(result)).unwrap();
            assert!(results.try_iter().eq((0..300).map(|item| 2 * item)));
        }
    }

    #[test]
    fn a_result_or_a_failure_waits_for_no_later_item() {
        let ((feed, items), (sender, results)) = (channel(), channel());
        let consume = move |item| if item < 3 { sender.send(item).or(Err(0)) } else { Err(item) };
        let job = thread::spawn(|| ordered_map(items.into_iter(), 4, |item| item, consume));
        for item in 0..3 {
            feed.send(item).unwrap();
            assert_eq!(results.recv(), Ok(item));
        }
        feed.send(7).unwrap();
        assert_eq!(job.join().unwrap(), Err(7));
    }

    #[test]
    fn a_slow_helper_holds_back_all_but_the_backlog() {
        static TAKEN: AtomicUsize = AtomicUsize::new(0);
        static FIRST: Once = Once::new();
        let items = iter::repeat_with(|| (TAKEN.fetch_add(1, SeqCst), thread::current().id()));
        let stall = |(place, leader)| {
            let mut taken_since = None;
            if thread::current().id() != leader {
                FIRST.call_once(|| {
                    while TAKEN.load(SeqCst) < place + 2 * BACKLOG {
                        thread::yield_now();
                    }
                    thread::sleep(Duration::from_millis(30));
                    taken_since = Some(TAKEN.load(SeqCst) - place);
                });
            }
            taken_since
        };
        assert_eq!(
            ordered_map(items, 2, stall, |taken| taken.map_or(Ok(()), Err)),
            Err(2 * BACKLOG)
        );
    }
}
