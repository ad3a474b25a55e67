//! Measures a running command, and ends it at the first limit that it passes.

use std::io;
use std::time::{Duration, Instant};

use super::streams::Streams;
use crate::process::message::{Ending, Limits, OUTPUT_LIMIT, Report, TimeLimit};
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
    let mut meter = Meter::new(limits);
    let mut status = String::new();
    // The run ends with its leader, not with its streams, which children may hold open.
    let mut ending = loop {
        let exit = tree.leader_exit()?;
        meter.set_clock(started.elapsed());
        if let Some((ending, words)) = exit {
            status = words;
            break ending;
        }
        if meter.wall - meter.measured_at >= MEASURE_EVERY {
            meter.record(tree.usage());
        }
        if streams.is_interrupted {
            break Ending::Interrupted;
        }
        if let Some(ending) = meter.passed_limit(streams.output.len()) {
            break ending;
        }
        // Most runs are short, and should not be kept waiting.
        streams.wait((meter.wall / 16).clamp(Duration::from_micros(100), Duration::from_millis(4)));
    };

    let total = tree.kill();
    meter.cpu = meter.cpu.max(total.cpu);
    meter.memory = meter.memory.max(total.memory);
    streams.wait_until_closed();
    if streams.is_interrupted {
        ending = Ending::Interrupted;
    } else if let Some(limit) = meter.passed_limit(streams.output.len()) {
        // A program that passed a limit and then ended or crashed is judged by the limit.
        ending = limit;
    }
    Ok(Report {
        ending,
        status,
        cpu: meter.cpu,
        wall: meter.wall,
        memory: meter.memory,
        stack: meter.stack,
        read_input: false,
        was_stalled: meter.was_stalled
            && ending == Ending::OutOfTime
            && matches!(limits.time, TimeLimit::Wall(_)),
        output: streams.output,
        errors: streams.errors,
    })
}

/// What a run has used so far.
struct Meter {
    limits: Limits,
    wall: Duration,
    /// Whether the last turn of the loop took longer than [`STALL`].
    was_stalled: bool,
    measured_at: Duration,
    cpu: Duration,
    /// The time in which it had nothing to do. Waiting for a core does not count.
    idle: Duration,
    /// The peak.
    memory: u64,
    last_memory: u64,
    stack: u64,
    processes: usize,
}

impl Meter {
    fn new(limits: Limits) -> Self {
        Self {
            limits,
            wall: Duration::ZERO,
            was_stalled: false,
            measured_at: Duration::ZERO,
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            memory: 0,
            last_memory: 0,
            stack: 0,
            processes: 0,
        }
    }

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
        // For a moment after a fork, the same memory counts twice. So it must be seen twice.
        self.memory = self.memory.max(usage.memory.min(self.last_memory));
        self.last_memory = usage.memory;
        self.stack = self.stack.max(usage.stack);
        self.processes = usage.processes;
    }

    fn passed_limit(&self, output_len: usize) -> Option<Ending> {
        if output_len > OUTPUT_LIMIT {
            return Some(Ending::TooMuchOutput);
        }
        match self.limits.memory {
            Some(_) if self.processes > MAX_PROCESSES => return Some(Ending::TooManyProcesses),
            Some(limit) if self.memory > limit => return Some(Ending::OutOfMemory),
            _ => {}
        }
        match self.limits.time {
            TimeLimit::Wall(limit) => (self.wall > limit).then_some(Ending::OutOfTime),
            TimeLimit::Cpu(limit) if self.cpu > limit => Some(Ending::OutOfTime),
            TimeLimit::Cpu(limit) => (self.idle > self.patience(limit)).then_some(Ending::Idle),
        }
    }

    /// How long a run may be idle. This grows with its CPU time, for the systems on which waiting
    /// for a core looks idle too: a twentieth of a core is then enough.
    fn patience(&self, limit: Duration) -> Duration {
        limit.saturating_mul(2).saturating_add(Duration::from_secs(2) + 20 * self.cpu)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limit that a run passes in an hour in which it gets no CPU time.
    fn after_an_hour(is_busy: bool) -> Option<Ending> {
        let time = TimeLimit::Cpu(Duration::from_secs(2));
        let mut meter = Meter::new(Limits { time, memory: None });
        for second in 1..3600 {
            meter.set_clock(Duration::from_secs(second));
            meter.record(Usage { is_busy, ..Usage::default() });
        }
        meter.passed_limit(0)
    }

    #[test]
    fn waiting_for_a_core_is_not_idling() {
        assert_eq!(after_an_hour(true), None);
        assert_eq!(after_an_hour(false), Some(Ending::Idle));
    }
}
