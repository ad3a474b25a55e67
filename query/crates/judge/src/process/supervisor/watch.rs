//! Measures a running command, and ends it at the first limit that it passes.

use std::io;
use std::time::{Duration, Instant};

use super::streams::Streams;
use crate::process::message::{Ending, Limits, OUTPUT_LIMIT, Report, TimeLimit, Trust};
use crate::process::tree::Tree;
use crate::process::usage::Usage;

const MAX_PROCESSES: usize = 128;
const MEASURE_EVERY: Duration = Duration::from_millis(20);
/// If this much time passes between two turns of the loop, the supervisor was suspended itself.
const STALL: Duration = Duration::from_millis(250);

/// Returns once the command and all that it started are dead.
pub fn watch(
    mut tree: Tree,
    mut streams: Streams,
    limits: Limits,
    started: Instant,
) -> io::Result<Report> {
    let mut meter = Meter::default();
    // The run ends with its leader, not with its streams, which children may hold open.
    let (ending, status) = loop {
        let exit = tree.leader_exit()?;
        meter.set_clock(started.elapsed());
        if let Some(exit) = exit {
            break exit;
        }
        if meter.wall - meter.measured_at >= MEASURE_EVERY {
            meter.record(tree.usage());
        }
        if let Some(ending) = reason_to_stop(&streams, &meter, limits) {
            break (ending, String::new());
        }
        // Most runs are short, and should not be kept waiting.
        streams.wait((meter.wall / 16).clamp(Duration::from_micros(100), Duration::from_millis(4)));
    };

    let total = tree.kill();
    meter.cpu = meter.cpu.max(total.cpu);
    meter.peak_memory = meter.peak_memory.max(total.memory);
    streams.wait_until_closed();
    // A program that passed a limit and then ended or crashed is judged by the limit.
    let ending = reason_to_stop(&streams, &meter, limits).unwrap_or(ending);
    let is_out_of_wall_time =
        matches!((ending, limits.time), (Ending::OutOfTime, TimeLimit::Wall(_)));
    Ok(Report {
        ending,
        status,
        cpu: meter.cpu,
        wall: meter.wall,
        memory: meter.peak_memory,
        stack: meter.stack,
        read_input: false,
        was_stalled: meter.was_stalled && is_out_of_wall_time,
        output: streams.output,
        errors: streams.errors,
    })
}

fn reason_to_stop(streams: &Streams, meter: &Meter, limits: Limits) -> Option<Ending> {
    if streams.is_interrupted {
        Some(Ending::Interrupted)
    } else if streams.output.len() > OUTPUT_LIMIT {
        Some(Ending::TooMuchOutput)
    } else {
        meter.passed_limit(limits)
    }
}

/// What a run has used so far.
#[derive(Default)]
struct Meter {
    wall: Duration,
    /// Whether the last turn of the loop took longer than [`STALL`].
    was_stalled: bool,
    measured_at: Duration,
    cpu: Duration,
    /// The time in which it had nothing to do. Waiting for a core does not count.
    idle: Duration,
    peak_memory: u64,
    last_memory: u64,
    stack: u64,
    processes: usize,
}

impl Meter {
    fn set_clock(&mut self, wall: Duration) {
        self.was_stalled = wall - self.wall > STALL;
        self.wall = wall;
    }

    fn record(&mut self, usage: Usage) {
        if !usage.is_busy {
            // While the supervisor was suspended, the program may have been busy.
            self.idle += STALL.min(self.wall - self.measured_at);
        }
        self.measured_at = self.wall;
        self.cpu = usage.cpu;
        // Just after a fork, the same memory counts twice. So a peak must last two measurements.
        self.peak_memory = self.peak_memory.max(usage.memory.min(self.last_memory));
        self.last_memory = usage.memory;
        self.stack = self.stack.max(usage.stack);
        self.processes = usage.processes;
    }

    fn passed_limit(&self, limits: Limits) -> Option<Ending> {
        match (limits.trust, limits.time) {
            (Trust::Stranger { .. }, _) if self.processes > MAX_PROCESSES => {
                Some(Ending::TooManyProcesses)
            }
            (Trust::Stranger { memory }, _) if self.peak_memory > memory => {
                Some(Ending::OutOfMemory)
            }
            (_, TimeLimit::Wall(limit)) if self.wall > limit => Some(Ending::OutOfTime),
            (_, TimeLimit::Cpu(limit)) if self.cpu > limit => Some(Ending::OutOfTime),
            (_, TimeLimit::Cpu(limit)) if self.idle > self.idle_limit(limit) => Some(Ending::Idle),
            _ => None,
        }
    }

    /// It grows with the CPU time used, for the systems on which waiting for a core looks idle too:
    /// a twentieth of a core is then enough.
    fn idle_limit(&self, cpu_limit: Duration) -> Duration {
        cpu_limit.saturating_mul(2).saturating_add(Duration::from_secs(2) + 20 * self.cpu)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
