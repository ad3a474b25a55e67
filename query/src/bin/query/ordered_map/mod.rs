//! Maps groups of items on several threads, and hands the results on in the items' order.

mod groups;
mod sink;
mod size_trial;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

pub use self::groups::Member;
use self::groups::{Group, Groups};
use self::sink::Sink;

/// For each thread, the results that may wait for an earlier one. This bounds memory. Up to that, a
/// slow core does not hold up a fast one.
const BACKLOG: usize = 2;
/// How long a group waits for an item that does not come.
const PATIENCE: Duration = Duration::from_millis(1);

/// Prepares each item, maps consecutive ones as a group, and consumes the groups' results in order,
/// until `consume` fails. The last group may be empty.
///
/// Each thread takes an item and prepares it. The thread that fills a group maps it, and consumes
/// whatever is then due. So `prepare` may wait for the `prepare` of an earlier item. If the items
/// stop coming, the calling thread maps the group as it is.
///
/// A long job times groups of a few sizes, and goes on with the fastest.
///
/// No thread is joined: after a failure, one may still wait for an item that never comes.
pub fn ordered_map<T: Send + 'static, U: Send + 'static, V: Send + 'static, E: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    prepare: impl Fn(T) -> Member<U> + Send + Sync + 'static,
    map: impl Fn(Vec<U>) -> V + Send + Sync + 'static,
    consume: impl FnMut(V) -> Result<(), E> + Send + 'static,
) -> Result<(), E> {
    let (notify, notices) = channel();
    let job = Arc::new(Job {
        threads,
        source: Mutex::new(Box::new(items.map(Some).chain([None]).enumerate())),
        prepare: Box::new(prepare),
        groups: Mutex::new(Groups::new(threads)),
        member_added: Condvar::new(),
        map: Box::new(map),
        sink: Mutex::new(Sink::new(Box::new(consume), BACKLOG * threads)),
        result_put: Condvar::new(),
        notify,
    });
    if !job.start_thread() {
        // With no second thread to watch the time, no item may wait for another.
        job.work(false);
    }
    job.watch(&notices)
}

struct Job<T, U, V, E> {
    threads: usize,
    /// The numbered items, and then `None` for the end.
    source: Mutex<Box<dyn Iterator<Item = (usize, Option<T>)> + Send>>,
    prepare: Box<dyn Fn(T) -> Member<U> + Send + Sync>,
    groups: Mutex<Groups<U>>,
    member_added: Condvar,
    map: Box<dyn Fn(Vec<U>) -> V + Send + Sync>,
    sink: Mutex<Sink<V, E>>,
    result_put: Condvar,
    notify: Sender<Notice<E>>,
}

/// What the working threads tell the calling one.
enum Notice<E> {
    /// A group has begun to wait for more items.
    GroupOpened,
    Ended(Result<(), E>),
}

impl<T: Send + 'static, U: Send + 'static, V: Send + 'static, E: Send + 'static> Job<T, U, V, E> {
    /// Returns whether the system had a thread to spare.
    fn start_thread(self: &Arc<Self>) -> bool {
        let job = Arc::clone(self);
        thread::Builder::new().spawn(move || job.work(true)).is_ok()
    }

    fn work(self: &Arc<Self>, may_wait: bool) {
        let next_item = || lock(&self.source).next();
        while let Some((number, item)) = next_item() {
            // One more thread for each item, so that a small job starts few. Fewer will do as well.
            if number + 1 < self.threads && item.is_some() {
                self.start_thread();
            }
            let member = item.map(&self.prepare);
            let member = member
                .map(|member| if may_wait { member } else { Member { share: 1.0, ..member } });
            if let Some(group) = self.add_in_turn(number, member)
                && !self.finish(group)
            {
                return;
            }
        }
    }

    /// Adds a member, or the end, after all earlier ones. Returns the group if that closes it.
    fn add_in_turn(&self, number: usize, member: Option<Member<U>>) -> Option<Group<U>> {
        let in_turn = self.member_added.wait_while(lock(&self.groups), |all| all.added() < number);
        let mut groups = in_turn.expect("no thread panicked");
        let closed = match member {
            Some(member) => groups.add(member),
            None => Some(Group { is_last: true, ..groups.close() }),
        };
        let has_opened = groups.waiting() == 1;
        drop(groups);
        self.member_added.notify_all();
        if has_opened {
            let _ = self.notify.send(Notice::GroupOpened);
        }
        closed
    }

    /// Maps a group and hands its result on. Returns whether more results are wanted.
    fn finish(&self, group: Group<U>) -> bool {
        let Group { number, values, is_last, filled } = group;
        let started = Instant::now();
        let result = (self.map)(values);
        if let Some(filled) = filled {
            let time = started.elapsed();
            lock(&self.groups).record(filled, time);
        }
        let has_room =
            self.result_put.wait_while(lock(&self.sink), |sink| !sink.has_room_for(number));
        let mut sink = has_room.expect("no thread panicked");
        if let Some(outcome) = sink.put(number, result, is_last) {
            let _ = self.notify.send(Notice::Ended(outcome));
        }
        self.result_put.notify_all();
        !sink.has_ended()
    }

    /// Waits for the job's end, and meanwhile finishes any group whose items have stopped coming.
    fn watch(&self, notices: &Receiver<Notice<E>>) -> Result<(), E> {
        loop {
            let groups = lock(&self.groups);
            let added = groups.added();
            let timeout = if groups.waiting() > 0 { PATIENCE } else { Duration::MAX };
            drop(groups);
            match notices.recv_timeout(timeout) {
                Ok(Notice::Ended(outcome)) => return outcome,
                Ok(Notice::GroupOpened) => {}
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(group) = self.close_if_stalled(added) {
                        self.finish(group);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => unreachable!("the job holds the sender"),
            }
        }
    }

    /// The open group, if it still has only `added` members before its end, and a thread is waiting
    /// for the source.
    fn close_if_stalled(&self, added: usize) -> Option<Group<U>> {
        let is_source_busy = self.source.try_lock().is_err();
        let mut groups = lock(&self.groups);
        (is_source_busy && groups.added() == added && groups.waiting() > 0).then(|| groups.close())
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
