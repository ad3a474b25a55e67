//! Runs whole processes and measures them.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

pub const TABLE: &str = "bubble.tbl";
/// The programs of release 1.0.0.
pub const BASELINE: &str = "1.0.0/target/release";

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub peak_mb: f64,
    pub read_mb: f64,
}

/// Runs a command, whose words are split as a shell would, and discards its output.
pub fn once(command: &str) -> Result<Cost> {
    let words = shlex::split(command).unwrap_or_default();
    let started = Instant::now();
    let child = Command::new(&words[0])
        .args(&words[1..])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut status = 0;
    // SAFETY: zeros are a valid `rusage`, and both pointers are valid for the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        ensure!(libc::wait4(child.id() as i32, &mut status, 0, &mut usage) > 0);
        usage
    };
    let seconds = started.elapsed().as_secs_f64();
    ensure!(status == 0, "failed: {command}");
    Ok(Cost {
        seconds,
        peak_mb: usage.ru_maxrss as f64
            * if cfg!(target_vendor = "apple") { 1e-6 } else { 1024e-6 },
        read_mb: usage.ru_inblock as f64 * 512e-6,
    })
}

/// The median run of each command, after one to warm up. They take turns, so that a change in the
/// machine's load falls on all alike.
pub fn medians<const N: usize>(rounds: usize, commands: [&str; N]) -> Result<[Cost; N]> {
    let mut costs = commands.map(|_| Vec::new());
    for _ in 0..=rounds {
        for (command, costs) in commands.iter().zip(&mut costs) {
            costs.push(once(command)?);
        }
    }
    Ok(costs.map(|mut costs| {
        costs[1..].sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        costs[1 + rounds / 2]
    }))
}

/// Drops a file from the page cache. Only Linux can.
pub fn evict(path: &str) -> Result<()> {
    let file = File::open(path)?;
    file.sync_all()?;
    #[cfg(target_os = "linux")]
    rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed)?;
    Ok(())
}

pub fn row(work: &str, (value, unit): (f64, &str), (yardstick, name): (f64, &str)) {
    let show = |value: f64| format!("{value:.*} {unit}", if value < 10.0 { 3 } else { 1 });
    println!(
        "{work:<50} {:>12} {:>30} {:>8.2}",
        show(value),
        format!("{} {name}", show(yardstick)),
        value / yardstick
    );
}

pub fn shell(script: &str) -> String {
    format!("sh -c {}", shlex::try_quote(script).expect("it holds no NUL"))
}
