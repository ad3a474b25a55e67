//! Runs one submission on one test, whatever it does.

use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bubble_input::excerpt;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::reply::{Reply, Verdict};
use crate::suite::Test;

/// The most bytes that a submission may print.
const OUTPUT_LIMIT: usize = 1 << 20;
/// How often the clock, the signals and the submission's exit are looked at.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 1_000_000 };

pub struct Run {
    pub verdict: Verdict,
    pub reason: String,
    /// The start of the output, safe to show.
    pub output: String,
    pub time: Duration,
}

pub struct Runner {
    time_limit: Duration,
    /// The signal that asked the grader to stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl Runner {
    /// Catches the signals that end a program. Submissions have process groups of their own, so
    /// they would outlive it otherwise.
    pub fn new(time_limit: Duration) -> Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self { time_limit, signal: caught })
    }

    /// Dies of the signal that was caught, if one was. Call it while no submission runs.
    pub fn exit_if_interrupted(&self) {
        if let signal @ 1.. = self.signal.load(Ordering::SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }

    /// An error is the grader's own, never the submission's.
    pub fn run(&self, mut command: Command, test: &Test) -> Result<Run> {
        // A board fits in a pipe, so it is there whether or not the submission reads it.
        let (stdin, mut feed) = io::pipe()?;
        feed.write_all(test.case.to_string().as_bytes())?;
        let (pipe, stdout) = io::pipe()?;
        rustix::io::ioctl_fionbio(&pipe, true)?;
        drop(feed);

        let started = Instant::now();
        let spawned =
            command.stdin(stdin).stdout(stdout).stderr(Stdio::null()).process_group(0).spawn();
        drop(command);
        let mut group = match spawned {
            Ok(leader) => Group(leader),
            Err(error) if is_shortage(&error) => {
                return Err(error).context("cannot start a process");
            }
            Err(error) => {
                let reason = format!("cannot start: {error}");
                return Ok(Run {
                    verdict: Verdict::RuntimeError,
                    reason,
                    output: String::new(),
                    time: Duration::ZERO,
                });
            }
        };

        // The run ends with the leader, not with the pipe, which its children may hold open.
        let mut output = Capture { pipe: Some(pipe), bytes: Vec::new() };
        let (exited, time) = loop {
            ensure!(self.signal.load(Ordering::SeqCst) == 0, "interrupted");
            let (time, exited) = (started.elapsed(), group.leader_has_exited()?);
            output.collect()?;
            if exited || time > self.time_limit || output.bytes.len() > OUTPUT_LIMIT {
                break (exited, time);
            }
            output.wait();
        };
        let status = group.end()?;

        let (verdict, reason) = if output.bytes.len() > OUTPUT_LIMIT {
            (Verdict::OutputLimit, "printed more than 1 MiB".into())
        } else if !exited {
            (Verdict::TimeLimit, format!("still running after {} s", self.time_limit.as_secs_f64()))
        } else if !status.success() {
            (Verdict::RuntimeError, status.to_string())
        } else {
            Reply::read(&output.bytes[..], crate::reply::Blanks::TESTLIB)?.judge(test.truth)
        };
        Ok(Run { verdict, reason, output: excerpt(output.bytes.trim_ascii()), time })
    }
}

fn is_shortage(error: &io::Error) -> bool {
    matches!(
        Errno::from_io_error(error),
        Some(Errno::AGAIN | Errno::NOMEM | Errno::MFILE | Errno::NFILE)
    )
}

/// A submission and all that it started. Dropping it kills them.
struct Group(Child);

impl Group {
    /// Leaves the leader unreaped, so that its number cannot pass to another group before `end`.
    fn leader_has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.is_some())
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        // Once the leader is reaped, this fails and there is nothing left to kill.
        if self.leader_has_exited().is_ok() {
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            // The leader may have moved to another group.
            let _ = self.0.kill();
        }
        self.0.wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

struct Capture {
    /// Until it is closed.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Capture {
    /// Takes what the pipe holds now, up to one byte over the limit.
    fn collect(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        match pipe.take((OUTPUT_LIMIT + 1 - self.bytes.len()) as u64).read_to_end(&mut self.bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
            Ok(_) if self.bytes.len() > OUTPUT_LIMIT => {}
            Ok(_) => self.pipe = None,
        }
        Ok(())
    }

    /// Waits for output, or for a tick. A signal may cut it short.
    fn wait(&self) {
        let mut pipes =
            Vec::from_iter(self.pipe.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        let _ = poll(&mut pipes, Some(&TICK));
    }
}
