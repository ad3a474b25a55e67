//! The one cache hint.

/// Starts loading `items[index]`. Any index is allowed.
///
/// It goes to the second-level cache, which can wait for more lines at once than the first.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        let item = items.as_ptr().wrapping_add(index).cast::<i8>();
        _mm_prefetch::<_MM_HINT_T1>(item);
        // A large item may lie across cache lines.
        for line in 1..=size_of::<T>().saturating_sub(8).div_ceil(64) {
            _mm_prefetch::<_MM_HINT_T1>(item.wrapping_add((64 * line).min(size_of::<T>() - 1)));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}
