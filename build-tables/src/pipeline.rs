//! Overlaps work that can be shared among threads with work that must stay in order.

/// Calls `consume` on each item of `produce`, in order, while the next item is being produced.
pub fn pipeline<T: Send>(
    mut produce: impl Iterator<Item = T> + Send,
    mut consume: impl FnMut(T) + Send,
) {
    let mut next = produce.next();
    while let Some(item) = next {
        ((), next) = rayon::join(|| consume(item), || produce.next());
    }
}
