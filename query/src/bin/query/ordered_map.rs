//! Maps items on several threads, and hands the results on in the items' order.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

/// Items between taking and consuming for each thread, which bounds memory. Up to that, a slow core
/// does not hold up a fast one.
const BACKLOG: usize = 8;

/// Calls `consume` on each `map(item)` in order, until it fails.
///
/// Each thread takes an item, maps it, and consumes whatever is then due. So a result never waits
/// for a later item, and `map` may wait for the `map` of an earlier one. No thread is joined: after
/// a failure, one may still wait for an item that never comes.
pub fn ordered_map<T, U: Send + 'static, E: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    map: impl Fn(T) -> U + Send + Sync + 'static,
    consume: impl FnMut(U) -> Result<(), E> + Send + 'static,
) -> Result<(), E> {
    let ((room, tokens), (outcome, report)) = (sync_channel(BACKLOG * threads), channel());
    let source = Source { items: Some(items), taken: 0, room };
    let sink = Sink { consume, waiting: BTreeMap::new(), due: 0, tokens: Some(tokens), outcome };
    let job = Arc::new(Job { source: Mutex::new(source), map, sink: Mutex::new(sink), threads });
    if !job.start_thread() {
        job.work();
    }
    drop(job);
    report.recv().expect("no thread panicked")
}

struct Job<I, M, C, U, E> {
    source: Mutex<Source<I>>,
    map: M,
    sink: Mutex<Sink<C, U, E>>,
    threads: usize,
}

impl<I, M, C, U, E> Job<I, M, C, U, E>
where
    I: Iterator + Send + 'static,
    M: Fn(I::Item) -> U + Send + Sync + 'static,
    C: FnMut(U) -> Result<(), E> + Send + 'static,
    U: Send + 'static,
    E: Send + 'static,
{
    fn start_thread(self: &Arc<Self>) -> bool {
        let job = Arc::clone(self);
        thread::Builder::new().spawn(move || job.work()).is_ok()
    }

    fn work(self: &Arc<Self>) {
        let take = || lock_eagerly(&self.source)?.take();
        while let Some((place, item)) = take() {
            // One more thread for each item, so that a small job starts few. Fewer will do as well.
            if place + 1 < self.threads && item.is_some() {
                self.start_thread();
            }
            let result = item.map(&self.map);
            lock_eagerly(&self.sink).expect("no thread panicked").put(place, result);
        }
    }
}

/// These locks are held for less time than a sleeping core takes to wake, so it is kept awake a while.
fn lock_eagerly<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    let attempt = |_| mutex.try_lock().inspect_err(|_| thread::yield_now()).ok();
    (0..300).find_map(attempt).or_else(|| mutex.lock().ok())
}

struct Source<I> {
    /// Until they end.
    items: Option<I>,
    taken: usize,
    /// Holds a token for each item that is not yet consumed.
    room: SyncSender<()>,
}

impl<I: Iterator> Source<I> {
    /// The next place and its item, which is `None` once, for the end.
    fn take(&mut self) -> Option<(usize, Option<I::Item>)> {
        let items = self.items.as_mut()?;
        self.room.send(()).ok()?;
        let item = items.next();
        if item.is_none() {
            self.items = None;
        }
        self.taken += 1;
        Some((self.taken - 1, item))
    }
}

struct Sink<C, U, E> {
    consume: C,
    waiting: BTreeMap<usize, Option<U>>,
    due: usize,
    /// Dropped after a failure, which stops the source.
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
    fn a_slow_item_holds_back_all_but_the_backlog() {
        static TAKEN: AtomicUsize = AtomicUsize::new(0);
        let items = (0..).inspect(|_| _ = TAKEN.fetch_add(1, SeqCst));
        let stall = |item: usize| {
            while item == 0 && TAKEN.load(SeqCst) < 2 * BACKLOG {
                thread::yield_now();
            }
            thread::sleep(Duration::from_millis(if item == 0 { 30 } else { 0 }));
        };
        assert_eq!(ordered_map(items, 2, stall, |()| Err(TAKEN.load(SeqCst))), Err(2 * BACKLOG));
    }
}
