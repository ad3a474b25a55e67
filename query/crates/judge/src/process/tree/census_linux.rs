//! Finds this process's descendants in `/proc`.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use crate::process::warden::Usage;

#[derive(Default)]
pub struct Census {
    /// The other processes of the last count, which need no second look.
    strangers: HashSet<i32>,
}

impl Census {
    /// The time of each includes that of the children that it has waited for.
    pub fn descendants(&mut self) -> Vec<(Pid, Usage)> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids: BTreeSet<i32> =
            entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        self.strangers.retain(|pid| pids.contains(pid));
        let unknown = pids.iter().filter(|pid| !self.strangers.contains(pid));
        let mut unknown = Vec::from_iter(unknown.filter_map(|&pid| Some((pid, look_at(pid)?))));

        // Numbers wrap around, so a child may come before its parent.
        let (mut family, mut found) = (HashSet::from([getpid().as_raw_pid()]), Vec::new());
        while let Some(index) = unknown.iter().position(|(_, (parent, _))| family.contains(parent))
        {
            let (pid, (_, usage)) = unknown.remove(index);
            family.insert(pid);
            found.extend(Pid::from_raw(pid).map(|pid| (pid, usage)));
        }
        // One whose parent has just died may be a descendant after all.
        for (pid, (parent, _)) in unknown {
            if parent <= 1 || self.strangers.contains(&parent) {
                self.strangers.insert(pid);
            }
        }
        found
    }
}

/// A process's parent, and what it uses.
fn look_at(pid: i32) -> Option<(i32, Usage)> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The second field is its name, in parentheses, which may hold anything.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let field = |number: usize| after_name.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
    let (parent, ticks, pages) =
        (field(4)?, (14..=17).map(field).sum::<Option<u64>>()?, field(24)?);
    let cpu = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
    Some((parent as i32, Usage { cpu, memory: pages * page_size() as u64, processes: 1 }))
}
