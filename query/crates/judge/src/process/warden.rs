//! Watches over one command, as a process of its own.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::message::{Ending, Job, Limits, OUTPUT_LIMIT, Report, TimeLimit};
use super::tree::{self, Tree};
use super::{confinement, interrupt};

/// The first argument of a program that should [serve].
pub const FLAG: &str = "--warden";

/// What is kept of the start of standard error, and of its end.
const ERRORS_KEPT: usize = 4 << 10;
const MAX_PROCESSES: usize = 128;
/// How often a command that runs for long is measured.
const CENSUS_EVERY: Duration = Duration::from_millis(20);
/// A warden that has not looked for so long was stopped itself.
const STALL: Duration = Duration::from_millis(250);

/// The variables that toolchains need, by the start of their names. Others may hold secrets.
const PASSED_ON: [&str; 19] = [
    "PATH",
    "HOME",
    "USER",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "CPATH",
    "PYENV_",
    "CONDA_PREFIX",
    "ASDF_",
    "NIX_",
    "QEMU_",
    "PPC_",
    "SDKROOT",
    "DEVELOPER_DIR",
    "SYSTEM",
    "WINDIR",
    "COMSPEC",
    "LOCALAPPDATA",
];

/// What a tree of processes has used so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: usize,
}

enum Event {
    Output(Vec<u8>),
    /// A stream has ended. For standard error, this is what was kept of it.
    Closed(Option<Vec<u8>>),
    Interrupted,
}

/// Does the job that the arguments after [`FLAG`] give, and returns what to print.
pub fn serve(words: impl Iterator<Item = OsString>) -> io::Result<Vec<u8>> {
    let job = Job::from_words(words).ok_or(ErrorKind::InvalidInput)?;
    Ok(run(&job)?.to_bytes())
}

fn run(job: &Job) -> io::Result<Report> {
    let mut command = Command::new(&job.words[0]);
    command.args(&job.words[1..]).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.stdin(
        job.input.as_ref().map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from),
    );
    if job.limits.memory.is_some() {
        strip_environment(&mut command)?;
    }
    if let Some(readable) = &job.readable {
        confinement::confine(&mut command, readable)?;
    }

    let (status, cpu, wall, output, errors) = Default::default();
    let mut report = Report {
        ending: Ending::CannotStart,
        status,
        cpu,
        wall,
        memory: 0,
        was_stalled: false,
        output,
        errors,
    };
    let started = Instant::now();
    let (mut tree, mut leader) = match Tree::start(command, job.limits) {
        Ok(started) => started,
        Err(error) if tree::is_shortage(&error) => return Err(error),
        Err(error) => return Ok(Report { status: error.to_string(), ..report }),
    };
    let (sender, events) = channel();
    let (stdout, stderr) =
        (leader.stdout.take().expect("it is piped"), leader.stderr.take().expect("it is piped"));
    listen(&sender, move |sender| forward_output(stdout, sender))?;
    listen(&sender, move |_| Event::Closed(Some(start_and_end(stderr))))?;
    listen(&sender, |_| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        Event::Interrupted
    })?;
    interrupt::catch(move |_| _ = sender.send(Event::Interrupted))?;

    let mut watch = Watch { report: &mut report, events, open_streams: 2, is_interrupted: false };
    let ending = watch.until_the_end(&mut tree, job.limits, started)?;
    let total = tree.kill();
    watch.drain();
    (report.cpu, report.memory) = (report.cpu.max(total.cpu), report.memory.max(total.memory));
    // Whatever else happened, a limit that was passed is the cause.
    report.ending =
        excess(&report, job.limits).filter(|_| ending != Ending::Interrupted).unwrap_or(ending);
    report.was_stalled &= matches!(report.ending, Ending::OutOfTime | Ending::Idle);
    Ok(report)
}

fn strip_environment(command: &mut Command) -> io::Result<()> {
    let is_needed = |name: &OsString| {
        let name = name.to_string_lossy().to_uppercase();
        PASSED_ON.iter().any(|start| name.starts_with(start))
    };
    let (folder, locale) =
        (env::current_dir()?, if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" });
    command.env_clear().envs(env::vars_os().filter(|(name, _)| is_needed(name)));
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &folder)));
    command.envs([("LC_ALL", locale), ("PYTHONUTF8", "1"), ("CCACHE_DISABLE", "1")]);
    Ok(())
}

/// The limit that a run has passed, if any.
fn excess(report: &Report, limits: Limits) -> Option<Ending> {
    // A run that gets a twentieth of a core is never idle, so load does not fail it.
    let patience = |limit: Duration| {
        limit
            .saturating_add(Duration::from_secs(1))
            .saturating_mul(2)
            .saturating_add(20 * report.cpu)
    };
    match limits.time {
        _ if report.output.len() > OUTPUT_LIMIT => Some(Ending::TooMuchOutput),
        _ if limits.memory.is_some_and(|limit| report.memory > limit) => Some(Ending::OutOfMemory),
        TimeLimit::Wall(limit) => (report.wall > limit).then_some(Ending::OutOfTime),
        TimeLimit::Cpu(limit) if report.cpu > limit => Some(Ending::OutOfTime),
        TimeLimit::Cpu(limit) => (report.wall > patience(limit)).then_some(Ending::Idle),
    }
}

struct Watch<'a> {
    report: &'a mut Report,
    events: Receiver<Event>,
    open_streams: usize,
    is_interrupted: bool,
}

impl Watch<'_> {
    /// The run ends with its leader, not with its streams, which children may hold open.
    fn until_the_end(
        &mut self,
        tree: &mut Tree,
        limits: Limits,
        started: Instant,
    ) -> io::Result<Ending> {
        let (mut counted_at, mut usage) = (Duration::ZERO, Usage::default());
        loop {
            let (exit, now) = (tree.leader_exit()?, started.elapsed());
            (self.report.was_stalled, self.report.wall) = (now - self.report.wall > STALL, now);
            if let Some((ending, status)) = exit {
                self.report.status = status;
                return Ok(ending);
            }
            if now - counted_at >= CENSUS_EVERY {
                let before = std::mem::replace(&mut usage, tree.usage());
                // For a moment after a fork, the same memory counts twice.
                self.report.memory = self.report.memory.max(usage.memory.min(before.memory));
                (self.report.cpu, counted_at) = (usage.cpu, now);
            }
            let is_swarm = limits.memory.is_some() && usage.processes > MAX_PROCESSES;
            match excess(self.report, limits) {
                _ if self.is_interrupted => return Ok(Ending::Interrupted),
                _ if is_swarm => return Ok(Ending::TooManyProcesses),
                Some(ending) => return Ok(ending),
                None => self
                    .wait((now / 16).clamp(Duration::from_micros(100), Duration::from_millis(4))),
            };
        }
    }

    /// Takes in what is left in the streams. A process that could not be killed may hold them open.
    fn drain(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(5);
        while self.open_streams > 0 && self.wait(deadline.saturating_duration_since(Instant::now()))
        {
        }
    }

    /// Returns whether something happened.
    fn wait(&mut self, time: Duration) -> bool {
        match self.events.recv_timeout(time) {
            Ok(Event::Output(bytes)) => self.report.output.extend(bytes),
            Ok(Event::Closed(errors)) => {
                self.report.errors.extend(errors.into_iter().flatten());
                self.open_streams -= 1;
            }
            Ok(Event::Interrupted) => self.is_interrupted = true,
            Err(_) => return false,
        }
        true
    }
}

/// Runs `work` on a thread, and sends what it returns.
fn listen(
    sender: &Sender<Event>,
    work: impl FnOnce(&Sender<Event>) -> Event + Send + 'static,
) -> io::Result<()> {
    let sender = sender.clone();
    thread::Builder::new().stack_size(256 << 10).spawn(move || sender.send(work(&sender))).map(drop)
}

/// Sends up to one byte over the limit.
fn forward_output(stdout: impl Read, sender: &Sender<Event>) -> Event {
    each_piece(stdout.take(OUTPUT_LIMIT as u64 + 1), |piece| {
        _ = sender.send(Event::Output(piece.into()))
    });
    Event::Closed(None)
}

/// Compilers say what matters first, and programs last.
fn start_and_end(stderr: impl Read) -> Vec<u8> {
    let (mut kept, mut is_cut) = (Vec::new(), false);
    each_piece(stderr, |piece| {
        kept.extend(piece);
        if kept.len() > 2 * ERRORS_KEPT {
            kept.drain(ERRORS_KEPT..kept.len() - ERRORS_KEPT);
            is_cut = true;
        }
    });
    if is_cut {
        kept.splice(ERRORS_KEPT..ERRORS_KEPT, *b"\n[...]\n");
    }
    kept
}

fn each_piece(mut stream: impl Read, mut take: impl FnMut(&[u8])) {
    let mut buffer = [0; 16 << 10];
    loop {
        match stream.read(&mut buffer) {
            Ok(len @ 1..) => take(&buffer[..len]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
