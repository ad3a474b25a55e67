//! Finds and measures this process's descendants in `/proc`.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use crate::proc::{field, is_proc_ours};
use crate::usage::Usage;

pub struct Descendants {
    /// If it is not, it is not read. Most runs end before that matters.
    is_proc_ours: LazyCell<bool>,
    /// Processes that were found to be no descendants, and need not be read again.
    unrelated: HashSet<i32>,
}

impl Default for Descendants {
    fn default() -> Self {
        Self { is_proc_ours: LazyCell::new(is_proc_ours), unrelated: HashSet::new() }
    }
}

impl Descendants {
    /// The children of this process. A grandchild could be reaped by its parent at any moment.
    pub fn next_to_kill(&mut self) -> Vec<Pid> {
        let children = self.find().into_iter().filter(|one| one.parent == getpid().as_raw_pid());
        children.filter_map(|child| Pid::from_raw(child.pid)).collect()
    }

    /// A process's CPU time includes that of the children that it has waited for.
    pub fn usage(&mut self, memory_limit: Option<u64>) -> Usage {
        let processes = self.find();
        let mut total = Usage::default();
        for process in &processes {
            // D is the state of waiting for a disk, but also for a child made with `vfork`.
            let waits_for_disk = process.state == "D" && processes.len() == 1;
            total.add(Usage {
                cpu: process.cpu,
                memory: process.resident,
                stack: bytes_in(process.pid, "status", "VmStk:").unwrap_or(0),
                processes: 1,
                is_busy: waits_for_disk || process.has_runnable_thread(),
            });
        }
        // Counting shared pages once takes a walk through them all, so small sums are left alone.
        if processes.len() > 1 && memory_limit.is_some_and(|limit| total.memory > limit / 8) {
            total.memory = processes.iter().map(Process::own_share_of_memory).sum();
        }
        total
    }

    fn find(&mut self) -> Vec<Process> {
        let pids = if *self.is_proc_ours { numbered_entries("/proc") } else { BTreeSet::new() };
        self.unrelated.retain(|pid| pids.contains(pid));
        let unknown = pids.iter().filter(|pid| !self.unrelated.contains(pid));
        let mut unknown =
            Vec::from_iter(unknown.filter_map(|&pid| Process::read(pid, &format!("/proc/{pid}"))));

        // Numbers wrap around, so a child may come before its parent.
        let mut family = HashSet::from([getpid().as_raw_pid()]);
        let mut found = Vec::new();
        while let Some(index) = unknown.iter().position(|one| family.contains(&one.parent)) {
            let child = unknown.remove(index);
            family.insert(child.pid);
            found.push(child);
        }
        // One whose parent has just died may be a descendant after all.
        for process in unknown {
            if process.parent <= 1 || self.unrelated.contains(&process.parent) {
                self.unrelated.insert(process.pid);
            }
        }
        found
    }
}

struct Process {
    pid: i32,
    parent: i32,
    /// That of its first thread, such as `R` for runnable.
    state: String,
    cpu: Duration,
    /// In bytes.
    resident: u64,
}

impl Process {
    /// `folder` is that of a process or a thread. The fields are numbered as in `man proc_pid_stat`.
    fn read(pid: i32, folder: &str) -> Option<Self> {
        let stat = fs::read(format!("{folder}/stat")).ok()?;
        // The second field is its name, in parentheses, which may hold anything.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |place: usize| after_name.split_whitespace().nth(place - 3);
        let number = |place| field(place)?.parse::<u64>().ok();
        let ticks = (14..=17).map(number).sum::<Option<u64>>()?;
        Some(Self {
            pid,
            parent: number(4)? as i32,
            state: field(3)?.into(),
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident: number(24)? * page_size() as u64,
        })
    }

    fn has_runnable_thread(&self) -> bool {
        let threads = format!("/proc/{}/task", self.pid);
        let is_runnable =
            |id| Self::read(id, &format!("{threads}/{id}")).is_some_and(|one| one.state == "R");
        self.state == "R" || numbered_entries(&threads).into_iter().any(is_runnable)
    }

    /// A page that several processes share is divided among them.
    fn own_share_of_memory(&self) -> u64 {
        bytes_in(self.pid, "smaps_rollup", "Pss:").unwrap_or(self.resident)
    }
}

fn numbered_entries(folder: &str) -> BTreeSet<i32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

/// The size in a line such as `VmStk:  132 kB` of one of a process's files.
fn bytes_in(pid: i32, file: &str, label: &str) -> Option<u64> {
    let size = field(format_args!("{pid}/{file}"), label)?;
    Some(size.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}
