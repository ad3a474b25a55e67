//! Large arrays on huge pages.

/// An empty vector for random access. Capacity that stays unused costs no memory.
pub fn big_vec<T>(capacity: usize) -> Vec<T> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut vec = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        let offset = vec.as_ptr().addr() % rustix::param::page_size();
        let start = vec.as_mut_ptr().wrapping_byte_sub(offset).cast();
        let len = offset + capacity * size_of::<T>();
        // SAFETY: the range is the pages of `vec`, and this advice changes no contents.
        // It is only a hint, so a refusal is ignored.
        let _ = unsafe { rustix::mm::madvise(start, len, rustix::mm::Advice::LinuxHugepage) };
    }
    vec
}
