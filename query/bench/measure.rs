//! Runs whole processes and measures them.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

pub const TABLE: &str = "bubble.tbl";
pub const QUERY: &str = "./query";
pub const BUILDER: &str = "./build-tables";

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub peak_mb: f64,
    pub read_mb: f64,
}

/// A command whose words are split as a shell would, and whose output is discarded.
pub fn quiet_command(line: &str) -> Command {
    let words = shlex::split(line).unwrap_or_default();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

pub fn once(line: &str) -> Result<Cost> {
    let mut command = quiet_command(line);
    let started = Instant::now();
    let child = command.spawn()?;
    let mut status = 0;
    // SAFETY: zeros are a valid `rusage`, and both pointers are valid for the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        ensure!(libc::wait4(child.id() as i32, &mut status, 0, &mut usage) > 0);
        usage
    };
    let seconds = started.elapsed().as_secs_f64();
    ensure!(status == 0, "failed: {line}");
    let mb_per_unit = if cfg!(target_vendor = "apple") { 1e-6 } else { 1024e-6 };
    Ok(Cost {
        seconds,
        peak_mb: usage.ru_maxrss as f64 * mb_per_unit,
        read_mb: usage.ru_inblock as f64 * 512e-6,
    })
}

/// The command for each of the `queries`, which `@` stands for in it.
pub fn for_each(queries: &[String], command: &str) -> Vec<String> {
    queries.iter().map(|query| command.replace('@', query)).collect()
}

/// The median `run` of each command. They take turns, so that a change in the machine's load falls
/// on all alike. Each round starts one command later, as a command's time depends on the one before.
pub fn medians(
    rounds: usize,
    commands: &[String],
    run: impl Fn(&str) -> Result<Cost>,
) -> Result<Vec<Cost>> {
    let mut costs = vec![Vec::new(); commands.len()];
    let mut order = Vec::from_iter(0..commands.len());
    for _ in 0..rounds {
        for &index in &order {
            costs[index].push(run(&commands[index])?);
        }
        order.rotate_left(1);
    }
    let median = |mut costs: Vec<Cost>| {
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        costs[rounds / 2]
    };
    Ok(costs.into_iter().map(median).collect())
}

pub fn seconds(costs: &[Cost]) -> Vec<f64> {
    costs.iter().map(|cost| cost.seconds).collect()
}

/// Drops a file from the page cache. Only Linux can.
pub fn evict(path: &str) -> Result<()> {
    let file = File::open(path)?;
    file.sync_all()?;
    #[cfg(target_os = "linux")]
    rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed)?;
    Ok(())
}

/// Whether the processes that start from now on may have huge pages. Only Linux can forbid them.
pub fn allow_huge_pages(are_allowed: bool) -> Result<()> {
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(!are_allowed)?;
    ensure!(are_allowed || cfg!(target_os = "linux"), "only Linux can forbid huge pages");
    Ok(())
}

/// A figure in one of Linux's files on a process, such as `VmHWM` in `status`.
pub fn process_mb(pid: u32, file: &str, name: &str) -> Option<f64> {
    let text = std::fs::read_to_string(format!("/proc/{pid}/{file}")).ok()?;
    let line = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    let kibibytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024e-6)
}

pub fn shell(script: &str) -> String {
    format!("sh -c {}", shlex::try_quote(script).expect("it holds no NUL"))
}
