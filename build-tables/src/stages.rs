//! A build's progress in words. Its stages are each layer and then the merge, which all take about
//! equally long.

use std::time::{Duration, Instant};

use crate::progress::Progress;

/// Progress is counted in whole steps, and this many make a stage.
const STEPS: usize = 1_000_000;

/// Shows progress until it is dropped. Call it with each share of a stage that is done.
pub fn show(depth: u8) -> impl Fn(f64) + Sync {
    let layers = usize::from(depth);
    let started = Instant::now();
    let describe = move |steps| describe(layers, steps, started.elapsed());
    let progress = Progress::described((layers + 1) * STEPS, "", describe);
    move |share| progress.advance((share * STEPS as f64) as usize)
}

fn describe(layers: usize, steps: usize, elapsed: Duration) -> String {
    let stage = match steps.div_ceil(STEPS) {
        0 => return "starting".into(),
        layer if layer <= layers => format!("layer {layer} of {layers}"),
        _ => "merging the layers".into(),
    };
    let done = steps as f64 / ((layers + 1) * STEPS) as f64;
    let left = elapsed.as_secs_f64() * (1.0 - done) / done;
    format!("{stage}: {:.0}% done, about {left:.0} s left", 100.0 * done)
}

#[test]
fn the_words_name_the_stage_and_the_time_left() {
    let after_a_minute = |steps| describe(3, steps, Duration::from_secs(60));
    assert_eq!(after_a_minute(0), "starting");
    assert_eq!(after_a_minute(STEPS), "layer 1 of 3: 25% done, about 180 s left");
    assert_eq!(after_a_minute(4 * STEPS), "merging the layers: 100% done, about 0 s left");
}
