//! A command and all that it starts, on Unix: a process group, and whatever has left it.
//!
//! The number of a process may go to another one as soon as it is reaped. So on Linux only
//! children of this process are killed, with their groups, and only before it reaps them. Their own
//! children then pass to this process, and are killed in their turn.

#[cfg_attr(target_os = "linux", path = "descendants_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "descendants_other.rs")]
mod descendants;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::ffi::{CString, OsStr, OsString};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fs, io, ptr, thread};

use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
#[cfg(not(all(test, target_os = "linux")))]
use rustix::process::{kill_process, kill_process_group};

use self::descendants::Descendants;
#[cfg(all(test, target_os = "linux"))]
use self::tests::{kill_process, kill_process_group};
use super::message::{Ending, Limits, TimeLimit, Trust};
use super::usage::Usage;

/// The largest file that a stranger's command may write. A compiler may need that much.
const MAX_FILE: u64 = 256 << 20;

/// Whoever started this program may have left SIGCHLD ignored. The system would then reap each child
/// at once, and its exit status would be lost.
pub fn prepare_to_wait() {
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// Keeps the terminal's signals from a command.
pub fn set_apart(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Whether a command could not start for want of something, and not through its own fault.
pub fn is_shortage(error: &io::Error) -> bool {
    matches!(
        Errno::from_io_error(error),
        Some(Errno::AGAIN | Errno::NOMEM | Errno::MFILE | Errno::NFILE)
    )
}

/// Every child of this process counts as part of the tree, so a process can have only one tree.
/// Dropping it kills them.
pub struct Tree {
    /// The command's first process.
    leader: Pid,
    /// Known once the leader is reaped.
    status: Option<ExitStatus>,
    descendants: Descendants,
    memory_limit: Option<u64>,
    is_dead: bool,
}

impl Tree {
    /// Starts the leader. The tree waits for it, not the caller. All its variables must be set in
    /// `command`, as it may inherit none.
    ///
    /// # Safety
    ///
    /// This process must have only one thread, as the child allocates between `fork` and `exec`.
    pub unsafe fn start(mut command: Command, limits: Limits) -> io::Result<(Self, Child)> {
        keep_open_files_to_self();
        // Orphans then stay in the tree. An emulator may refuse.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        let words = std::iter::once(command.get_program()).chain(command.get_args());
        let words = c_strings(words.map(OsString::from))?;
        let setting = |(name, value): (_, Option<_>)| Some([name, value?].join(OsStr::new("=")));
        let variables = c_strings(command.get_envs().filter_map(setting))?;
        let prepare = move || {
            #[cfg(target_os = "linux")]
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            if let Trust::Stranger { stack, .. } = limits.trust {
                set_limits(limits.time, stack)?;
            }
            match words[0].as_bytes().contains(&b'/') {
                true => Err(exec_without_shell(&words, &variables)),
                false => Ok(()),
            }
        };
        // SAFETY: the caller has only one thread, so the child may do anything.
        let leader = unsafe { command.process_group(0).pre_exec(prepare) }.spawn()?;
        let tree = Self {
            leader: Pid::from_child(&leader),
            status: None,
            descendants: Descendants::default(),
            memory_limit: limits.memory(),
            is_dead: false,
        };
        Ok((tree, leader))
    }

    /// How the leader has ended, and its status, such as `exit status: 7`.
    pub fn leader_exit(&mut self) -> io::Result<Option<(Ending, String)>> {
        self.reap();
        let ending = |status: ExitStatus| match status.signal() {
            _ if status.success() => Ending::Success,
            Some(libc::SIGXFSZ) => Ending::TooLargeAFile,
            _ => Ending::Failure,
        };
        Ok(self.status.map(|status| (ending(status), status.to_string())))
    }

    pub fn usage(&mut self) -> Usage {
        let mut total = self.descendants.usage(self.memory_limit);
        total.cpu += usage_of_reaped().cpu;
        total
    }

    /// Returns the time of all the processes, and the peak memory of the largest.
    pub fn kill(&mut self) -> Usage {
        if !std::mem::replace(&mut self.is_dead, true) {
            if self.status.is_none() {
                kill_with_its_group(self.leader);
            }
            // One that has become another user's cannot be killed.
            let deadline = Instant::now() + Duration::from_secs(5);
            while self.reap() && Instant::now() < deadline {
                self.descendants.next_to_kill().into_iter().for_each(kill_with_its_group);
                thread::sleep(Duration::from_micros(500));
            }
        }
        usage_of_reaped()
    }

    /// Reaps the children that have ended, and returns whether any is left.
    fn reap(&mut self) -> bool {
        while let Ok(ended) = ended_child() {
            let Some(pid) = ended else { return true };
            let is_leader = pid == self.leader && self.status.is_none();
            if is_leader {
                kill_with_its_group(pid);
            }
            match process::waitpid(Some(pid), WaitOptions::NOHANG) {
                Ok(Some((_, status))) if is_leader => {
                    self.status = Some(ExitStatus::from_raw(status.as_raw()))
                }
                Ok(Some(_)) => {}
                _ => return true,
            }
        }
        false
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.kill();
    }
}

fn kill_with_its_group(pid: Pid) {
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = kill_process(pid, Signal::KILL);
}

/// A child that has ended, which stays unreaped. It is an error if there is no child at all.
fn ended_child() -> io::Result<Option<Pid>> {
    // SAFETY: zeros are a valid `siginfo_t`, and the call only writes to it. `rustix::waitid` does
    // not tell which child it found.
    unsafe {
        let mut child: libc::siginfo_t = std::mem::zeroed();
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        match libc::waitid(libc::P_ALL, 0, &mut child, options) {
            0 => Ok(Pid::from_raw(child.si_pid())),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

/// Whoever started the grader may have left files open in it, which Landlock would not cover.
fn keep_open_files_to_self() {
    let folder = if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
    for number in numbers.filter(|&number| number > libc::STDERR_FILENO) {
        // SAFETY: this only sets a flag that matters at `exec`. A closed number gives an error.
        unsafe { libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}

/// `Command` uses `execvp`, which would run a file that is no program as a shell script.
fn exec_without_shell(words: &[CString], variables: &[CString]) -> io::Error {
    let [words, variables] = [words, variables]
        .map(|texts| Vec::from_iter(texts.iter().map(|text| text.as_ptr()).chain([ptr::null()])));
    // SAFETY: the strings outlive the call, and both lists end with a null pointer.
    unsafe { libc::execve(words[0], words.as_ptr(), variables.as_ptr()) };
    io::Error::last_os_error()
}

fn c_strings(texts: impl Iterator<Item = OsString>) -> io::Result<Vec<CString>> {
    texts.map(|text| Ok(CString::new(text.into_vec())?)).collect()
}

fn set_limits(time: TimeLimit, stack: u64) -> io::Result<()> {
    let (TimeLimit::Cpu(time) | TimeLimit::Wall(time)) = time;
    // The supervisor enforces the real time limit. This one holds if the supervisor is stopped.
    let seconds = time.as_secs().saturating_mul(4).saturating_add(10);
    for (resource, wanted) in [
        (Resource::Stack, stack),
        (Resource::Fsize, MAX_FILE),
        (Resource::Core, 0),
        (Resource::Cpu, seconds),
    ] {
        let most = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let allowed = Some(wanted.min(most));
        process::setrlimit(resource, Rlimit { current: allowed, maximum: allowed })?;
    }
    Ok(())
}

fn usage_of_reaped() -> Usage {
    // SAFETY: zeros are a valid `rusage`, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, 1000 * time.tv_usec as u32);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Usage {
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * unit,
        ..Usage::default()
    }
}
