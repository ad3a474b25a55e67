use std::iter;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use super::*;

fn with_share<T>(share: f64) -> impl Fn(T) -> Member<T> {
    move |value| Member { value, share }
}

#[test]
fn results_come_in_order_however_long_they_take() {
    for threads in [1, 2, 9] {
        for share in [1.0, 0.125] {
            let (sender, results) = channel();
            let uneven = |group: Vec<u64>| {
                let first = group.first().unwrap_or(&0);
                thread::sleep(Duration::from_micros(first * 37 % 11 * 50));
                group
            };
            let consume = move |group| sender.send(group);
            ordered_map(0..300, threads, with_share(share), uneven, consume).unwrap();
            assert!(results.try_iter().flatten().eq(0..300));
        }
    }
}

/// The lengths of the groups for 1,000 values, if one of `len` values takes `micros(number, len)`.
fn group_lengths(micros: impl Fn(usize, u64) -> u64) -> Vec<usize> {
    let mut groups = Groups::new(2);
    let mut lengths = Vec::new();
    for value in 0..1000 {
        let Some(group) = groups.add(Member { value, share: 0.125 }) else { continue };
        if let Some(filled) = group.filled {
            let time = micros(group.number, group.values.len() as u64);
            groups.record(filled, Duration::from_micros(time));
        }
        lengths.push(group.values.len());
    }
    assert!(groups.add(Member { value: 1000, share: 1.0 }).unwrap().filled.is_none());
    lengths
}

#[test]
fn groups_start_small_and_end_at_the_fastest_size_even_if_one_is_disturbed() {
    for fastest in [1, 3, 8] {
        for disturbed in 0..60 {
            let lengths = group_lengths(|number, len| match len == fastest {
                _ if number == disturbed => 1_000_000,
                true => 80 * len,
                false => 100 * len,
            });
            assert_eq!((lengths[0], lengths.iter().max()), (1, Some(&8)));
            assert!(lengths[60..].iter().all(|&len| len as u64 == fastest), "{lengths:?}");
        }
    }
}

#[test]
fn a_result_or_a_failure_waits_for_no_later_item() {
    for threads in [1, 4] {
        let (feed, items) = channel();
        let (sender, results) = channel();
        let consume = move |group: Vec<u32>| {
            let pass_on = |item| if item < 50 { sender.send(item).or(Err(0)) } else { Err(item) };
            group.into_iter().try_for_each(pass_on)
        };
        let job = thread::spawn(move || {
            ordered_map(items.into_iter(), threads, with_share(0.001), |group| group, consume)
        });
        for item in 0..50 {
            feed.send(item).unwrap();
            assert_eq!(results.recv(), Ok(item));
        }
        feed.send(77).unwrap();
        assert_eq!(job.join().unwrap(), Err(77));
    }
}

#[test]
fn a_slow_thread_holds_back_all_but_the_backlog() {
    static TAKEN: AtomicUsize = AtomicUsize::new(0);
    // The slow item, those whose results wait for it, and the one that the other thread holds.
    const MOST: usize = 1 + 2 * BACKLOG + 1;
    let items = iter::repeat_with(|| TAKEN.fetch_add(1, SeqCst));
    let stall_on_first = |group: Vec<usize>| {
        if group == [0] {
            while TAKEN.load(SeqCst) < MOST {
                thread::yield_now();
            }
            thread::sleep(Duration::from_millis(30));
        }
        TAKEN.load(SeqCst)
    };
    assert_eq!(ordered_map(items, 2, with_share(1.0), stall_on_first, Err), Err(MOST));
}
