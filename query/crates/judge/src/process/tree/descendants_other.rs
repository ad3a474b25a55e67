//! Finds and measures this process's descendants where there is no `/proc`, as on macOS.

use std::collections::HashSet;
use std::time::Duration;

use rustix::process::Pid;
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::process::usage::Usage;

#[derive(Default)]
pub struct Descendants {
    /// Those of the last look. Orphans pass to the system here, and would be lost otherwise.
    family: HashSet<sysinfo::Pid>,
}

impl Descendants {
    pub fn list(&mut self) -> Vec<Pid> {
        self.usage(None);
        self.family.iter().filter_map(|pid| Pid::from_raw(pid.as_u32() as i32)).collect()
    }

    pub fn usage(&mut self, _memory_limit: Option<u64>) -> Usage {
        let mut total = Usage::default();
        let Ok(mut system) = System::new() else { return total };
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let all = system.processes();
        self.family.retain(|pid| all.contains_key(pid));
        while let Some(child) = all.values().find(|process| self.is_new_member(process)) {
            self.family.insert(child.pid());
        }
        for pid in &self.family {
            let cpu = Duration::from_millis(all[pid].accumulated_cpu_time());
            total.add(Usage { cpu, memory: all[pid].memory(), processes: 1, ..Usage::default() });
        }
        total
    }

    fn is_new_member(&self, process: &Process) -> bool {
        let is_ours =
            |pid: sysinfo::Pid| pid.as_u32() == std::process::id() || self.family.contains(&pid);
        !is_ours(process.pid()) && process.parent().is_some_and(is_ours)
    }
}
