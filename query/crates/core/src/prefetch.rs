//! Asks the processor to load memory ahead of its use. Only x86-64 and 64-bit ARM are asked.

/// Starts loading `items[index]`. Any index is allowed.
///
/// It goes to the second-level cache, which can wait for more lines at once than the first.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    hint_each_line::<false, T>(items, index);
}

/// Starts loading `items[index]` into the nearest cache, for use very soon. Any index is allowed.
#[inline(always)]
pub fn prefetch_near<T>(items: &[T], index: usize) {
    hint_each_line::<true, T>(items, index);
}

#[inline(always)]
fn hint_each_line<const NEAR: bool, T>(items: &[T], index: usize) {
    let item = items.as_ptr().wrapping_add(index).cast::<u8>();
    hint::<NEAR>(item);
    // A large item may lie across cache lines.
    for line in 1..=size_of::<T>().saturating_sub(8).div_ceil(64) {
        hint::<NEAR>(item.wrapping_add((64 * line).min(size_of::<T>() - 1)));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn hint<const NEAR: bool>(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has SSE.
    unsafe {
        if NEAR {
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        } else {
            _mm_prefetch::<_MM_HINT_T1>(address.cast());
        }
    }
}

/// ARM's `_prefetch` is not in stable Rust.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn hint<const NEAR: bool>(address: *const u8) {
    // SAFETY: a prefetch never faults, whatever the address, and changes no register or memory.
    unsafe {
        std::arch::asm!(
            "prfm pldl{cache}keep, [{address}]",
            cache = const if NEAR { 1 } else { 2 },
            address = in(reg) address,
            options(nostack, preserves_flags, readonly),
        );
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn hint<const NEAR: bool>(_: *const u8) {}
