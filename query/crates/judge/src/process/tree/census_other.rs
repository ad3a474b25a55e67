//! Finds this process's descendants where there is no `/proc`, as on macOS.

use std::collections::HashSet;
use std::time::Duration;

use rustix::process::Pid;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::process::warden::Usage;

#[derive(Default)]
pub struct Census {
    /// Those of the last count. Orphans pass to the system here, and would be lost otherwise.
    family: HashSet<sysinfo::Pid>,
}

impl Census {
    pub fn descendants(&mut self) -> Vec<(Pid, Usage)> {
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
        let Ok(mut system) = System::new() else { return Vec::new() };
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let (all, this) = (system.processes(), sysinfo::Pid::from_u32(std::process::id()));
        self.family.retain(|pid| all.contains_key(pid));
        while let Some(child) = all.values().find(|process| {
            !self.family.contains(&process.pid())
                && process
                    .parent()
                    .is_some_and(|parent| parent == this || self.family.contains(&parent))
        }) {
            self.family.insert(child.pid());
        }
        let measure = |pid: &sysinfo::Pid| {
            let cpu = Duration::from_millis(all[pid].accumulated_cpu_time());
            Some((
                Pid::from_raw(pid.as_u32() as i32)?,
                Usage { cpu, memory: all[pid].memory(), processes: 1 },
            ))
        };
        self.family.iter().filter_map(measure).collect()
    }
}
