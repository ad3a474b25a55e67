//! `make bench`: each figure beside its yardstick, from one run.

#[cfg(unix)]
mod batches;
#[cfg(unix)]
mod building;
#[cfg(unix)]
mod checkout;
#[cfg(unix)]
mod grading;
#[cfg(unix)]
mod measure;
#[cfg(unix)]
mod options;
#[cfg(unix)]
mod report;

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    use options::Section;

    let options = <options::Options as clap::Parser>::parse();
    let scratch = options.enter_scratch_folder()?;
    let queries = options.queries();
    if let Some(commit) = &options.against {
        checkout::EARLIER.create(commit)?;
    }
    match (options.wants(Section::Building), options.against.is_some()) {
        (true, true) => building::against_the_earlier_commit()?,
        (true, false) => building::alone()?,
        (false, true) => _ = checkout::EARLIER.make("programs")?,
        (false, false) => {}
    }
    if options.wants(Section::Batches) {
        building::ensure_table()?;
        batches::run(&queries)?;
    }
    if options.wants(Section::Grading) {
        building::ensure_table()?;
        grading::run(&queries[..queries.len().min(2)])?;
    }
    Ok(scratch.close()?)
}

#[cfg(not(unix))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("the benchmark needs a Unix shell and its tools")
}
