//! Filters without branches, for conditions that the processor cannot predict.

/// The places of the conditions that hold. There may be up to `u32::MAX` conditions.
#[inline(always)]
pub fn places_where(conditions: impl ExactSizeIterator<Item = bool>) -> Vec<u32> {
    let mut places = vec![0; conditions.len()];
    let mut len = 0;
    for (place, holds) in conditions.enumerate() {
        // The next place overwrites this one, unless it counts.
        places[len] = place as u32;
        len += usize::from(holds);
    }
    places.truncate(len);
    places
}
