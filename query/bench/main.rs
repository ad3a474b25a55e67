//! `make bench`: each figure beside its yardstick, from one run.
//!
//! It runs in a scratch folder, with the release programs first in `PATH`, and release 1.0.0 built
//! in `1.0.0/`.

#[cfg(unix)]
mod batches;
#[cfg(unix)]
mod building;
#[cfg(unix)]
mod grading;
#[cfg(unix)]
mod measure;

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    println!("{:<50} {:>12} {:>30} {:>8}", "work", "measured", "yardstick", "ratio");
    building::run()?;
    batches::run()?;
    grading::run()
}

#[cfg(not(unix))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("the benchmark needs a Unix shell and its tools")
}
