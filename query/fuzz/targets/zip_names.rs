//! Whatever a zip's entry is called, it lands inside the zip's folder.

#![no_main]

use std::path::Component;

use bubble_judge::class::fuzzing::place_of_entry;

libfuzzer_sys::fuzz_target!(|name: &[u8]| {
    let place = place_of_entry(name);
    // Windows would take a backslash for a separator.
    let is_plain =
        |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().contains(&b'\\'));
    assert!(place.components().all(is_plain), "{place:?}");
});
