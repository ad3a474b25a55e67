use std::iter;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use super::*;

#[test]
fn results_come_in_order_however_long_they_take() {
    for threads in [1, 2, 9] {
        let (sender, results) = channel();
        let uneven = |item: u64| {
            thread::sleep(Duration::from_micros(item * 37 % 11 * 50));
            item
        };
        ordered_map(0..300, threads, uneven, move |result| sender.send(result)).unwrap();
        assert!(results.try_iter().eq((0..300).map(Some).chain([None])));
    }
}

#[test]
fn a_result_or_a_failure_waits_for_no_later_item() {
    for threads in [1, 4] {
        let (feed, items) = channel();
        let (sender, results) = channel();
        let consume = move |result| match result {
            Some(item @ ..50) => sender.send(item).or(Err(None)),
            other => Err(other),
        };
        let job = thread::spawn(move || {
            ordered_map(items.into_iter(), threads, |item: u32| item, consume)
        });
        for item in 0..50 {
            feed.send(item).unwrap();
            assert_eq!(results.recv(), Ok(item));
        }
        feed.send(77).unwrap();
        assert_eq!(job.join().unwrap(), Err(Some(77)));
    }
}

#[test]
fn a_slow_thread_holds_back_all_but_the_backlog() {
    static TAKEN: AtomicUsize = AtomicUsize::new(0);
    // The slow item, those whose results wait for it, and the one that the other thread holds.
    const MOST: usize = 1 + 2 * BACKLOG + 1;
    let items = iter::repeat_with(|| TAKEN.fetch_add(1, SeqCst));
    let stall_on_first = |item: usize| {
        if item == 0 {
            while TAKEN.load(SeqCst) < MOST {
                thread::yield_now();
            }
            thread::sleep(Duration::from_millis(30));
        }
        TAKEN.load(SeqCst)
    };
    assert_eq!(ordered_map(items, 2, stall_on_first, Err), Err(Some(MOST)));
}
