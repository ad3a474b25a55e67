//! Finds and measures this process's descendants where there is no `/proc`, as on macOS.

use std::collections::HashMap;
use std::time::Duration;

use rustix::process::Pid;
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::usage::Usage;

#[derive(Default)]
pub struct Descendants {
    /// The descendants that were seen so far, as an orphan's parent becomes process 1 here. Each has
    /// the time at which it started, which tells it from a stranger that got its number later.
    family: HashMap<sysinfo::Pid, u64>,
}

impl Descendants {
    pub fn next_to_kill(&mut self) -> Vec<Pid> {
        self.usage(None);
        self.family.keys().filter_map(|pid| Pid::from_raw(pid.as_u32() as i32)).collect()
    }

    pub fn usage(&mut self, _memory_limit: Option<u64>) -> Usage {
        let mut total = Usage::default();
        let Ok(mut system) = System::new() else { return total };
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let all = system.processes();
        self.family.retain(|pid, start| all.get(pid).is_some_and(|one| one.start_time() == *start));
        while let Some(child) = all.values().find(|process| self.is_new_member(process)) {
            self.family.insert(child.pid(), child.start_time());
        }
        for pid in self.family.keys() {
            let cpu = Duration::from_millis(all[pid].accumulated_cpu_time());
            total.add(Usage { cpu, memory: all[pid].memory(), processes: 1, ..Usage::default() });
        }
        total
    }

    fn is_new_member(&self, process: &Process) -> bool {
        let is_ours = |pid: sysinfo::Pid| {
            pid.as_u32() == std::process::id() || self.family.contains_key(&pid)
        };
        !is_ours(process.pid()) && process.parent().is_some_and(is_ours)
    }
}
