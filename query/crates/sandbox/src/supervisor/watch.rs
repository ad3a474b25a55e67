//! Measures a running command, and ends it at the first limit that it passes.

use std::io;
use std::process::Child;
use std::time::{Duration, Instant};

use super::streams::Streams;
use crate::message::{Ending, Limits, Report, TimeLimit};
use crate::tree::Tree;
use crate::usage::Usage;

const MAX_PROCESSES: usize = 128;
const MEASURE_EVERY: Duration = Duration::from_millis(20);
/// If this much time passes between two turns of the loop, the supervisor was suspended itself.
const STALL: Duration = Duration::from_millis(250);

/// Returns once the command and all that it started are dead.
pub fn watch(mut tree: Tree, leader: Child, limits: Limits, start: Instant) -> io::Result<Report> {
    let mut streams = Streams::of(leader)?;
    let mut meter = Meter::default();
    // The run ends with its leader, not with its streams, which children may hold open.
    let (ending, status) = loop {
        let exit = tree.leader_exit()?;
        meter.set_clock(start.elapsed());
        if let Some(exit) = exit {
            break exit;
        }
        if meter.report.wall - meter.measured_at >= MEASURE_EVERY {
            meter.record(tree.usage());
        }
        if let Some(ending) = streams.reason_to_stop().or(meter.passed_limit(limits)) {
            break (ending, String::new());
        }
        streams.wait((meter.measured_at + MEASURE_EVERY).saturating_sub(meter.report.wall));
    };

    let total = tree.kill();
    meter.report.cpu = meter.report.cpu.max(total.cpu);
    meter.report.memory = meter.report.memory.max(total.memory);
    streams.wait_until_closed();
    // A program that passed a limit and then ended or crashed is judged by the limit.
    let ending = streams.reason_to_stop().or(meter.passed_limit(limits)).unwrap_or(ending);
    meter.report.was_stalled &=
        matches!((ending, limits.time), (Ending::OutOfTime, TimeLimit::Wall(_)));
    let (output, errors) = streams.into_output_and_errors();
    Ok(Report { ending, status, output, errors, ..meter.report })
}

/// What a run has used so far.
#[derive(Default)]
struct Meter {
    report: Report,
    measured_at: Duration,
    last: Usage,
    /// The time in which it had nothing to do. Waiting for a core does not count.
    idle: Duration,
}

impl Meter {
    fn set_clock(&mut self, wall: Duration) {
        self.report.was_stalled = wall - self.report.wall > STALL;
        self.report.wall = wall;
    }

    fn record(&mut self, usage: Usage) {
        let report = &mut self.report;
        if !usage.is_busy {
            // While the supervisor was suspended, the program may have been busy.
            self.idle += STALL.min(report.wall - self.measured_at);
        }
        report.cpu = usage.cpu;
        // Just after a fork, the same memory counts twice. So a peak must last two measurements.
        report.memory = report.memory.max(usage.memory.min(self.last.memory));
        report.stack = report.stack.max(usage.stack);
        (self.measured_at, self.last) = (report.wall, usage);
    }

    fn passed_limit(&self, limits: Limits) -> Option<Ending> {
        let Report { wall, cpu, memory, .. } = self.report;
        // It grows with the CPU time used, for the systems on which waiting for a core looks idle
        // too: a twentieth of a core is then enough.
        let most_idle = |limit: Duration| {
            limit.saturating_mul(2).saturating_add(Duration::from_secs(2) + 20 * cpu)
        };
        match (limits.memory(), limits.time) {
            (Some(_), _) if self.last.processes > MAX_PROCESSES => Some(Ending::TooManyProcesses),
            (Some(limit), _) if memory > limit => Some(Ending::OutOfMemory),
            (_, TimeLimit::Wall(limit)) if wall > limit => Some(Ending::OutOfTime),
            (_, TimeLimit::Cpu(limit)) if cpu > limit => Some(Ending::OutOfTime),
            (_, TimeLimit::Cpu(limit)) if self.idle > most_idle(limit) => Some(Ending::Idle),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Trust;

    /// The limit that a run passes in an hour in which it gets no CPU time.
    fn after_an_hour(is_busy: bool) -> Option<Ending> {
        let time = TimeLimit::Cpu(Duration::from_secs(2));
        let mut meter = Meter::default();
        for second in 1..3600 {
            meter.set_clock(Duration::from_secs(second));
            meter.record(Usage { is_busy, ..Usage::default() });
        }
        meter.passed_limit(Limits { time, trust: Trust::Own })
    }

    #[test]
    fn waiting_for_a_core_is_not_idling() {
        assert_eq!(after_an_hour(true), None);
        assert_eq!(after_an_hour(false), Some(Ending::Idle));
    }
}
