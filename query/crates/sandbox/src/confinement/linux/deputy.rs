//! The thread that answers the calls which the filter cannot judge by itself.
//!
//! A path lies in the caller's memory, where another thread can change it after the deputy has
//! looked. So where a path decides, the deputy makes the call itself, with its own copy. It lets
//! the others proceed, and Landlock judges those.

use std::ffi::OsStr;
use std::os::fd::OwnedFd;
use std::os::unix::fs::chown;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::{fs, io};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, ResolveFlags, chmod, open, openat2, utimensat};
use rustix::io::Errno;

use super::call::{self, Answer, Call};
use super::own::Own;
use super::request::{Change, Request, Target};
use crate::proc::{field, number_in_status};

/// What runtimes read in `/proc` to learn about the machine.
const ABOUT_THE_MACHINE: [&str; 10] = [
    "cgroups",
    "cpuinfo",
    "filesystems",
    "loadavg",
    "meminfo",
    "stat",
    "sys/kernel",
    "sys/vm",
    "uptime",
    "version",
];

/// Returns when all the command's processes are gone.
pub fn serve(listener: &OwnedFd, own: &Own) {
    call::share_the_callers_core(listener);
    while let Some(call) = Call::next(listener) {
        let answer = answer(&call, own);
        call.answer(answer);
    }
}

fn answer(call: &Call, own: &Own) -> io::Result<Answer> {
    match Request::of(call)? {
        Request::Open(path, flags, mode) if !flags.contains(OFlags::PATH) => {
            let file = match shared_name(&path) {
                Some(name) => Some(open(name, flags | OFlags::NOFOLLOW, mode)?),
                None => open_in_proc(call, own, &path, flags)
                    .or_else(|| open_to_list(own, &path, flags)),
            };
            let Some(file) = file else { return Ok(Answer::Proceed) };
            return call.give(&file, None, flags.contains(OFlags::CLOEXEC)).map(Answer::Done);
        }
        Request::Open(..) => return Ok(Answer::Proceed),
        Request::Link(old, new) => match shared_name(&old).zip(shared_name(&new)) {
            Some((old, new)) => fs::hard_link(old, new)?,
            None => return Ok(Answer::Proceed),
        },
        Request::Unlink(path) => match shared_name(&path) {
            Some(name) => fs::remove_file(name)?,
            None => return Ok(Answer::Proceed),
        },

        Request::Change(target, change) => change_file(own, &target, &change)?,
        // Landlock lets it make a socket's file only in its own folders.
        Request::Bind(Some(_)) => return Ok(Answer::Proceed),
        Request::Connect(socket, Some(target)) => connect(call, own, socket, &target)?,
        Request::Bind(None) | Request::Connect(_, None) => return Err(Errno::ACCESS.into()),

        Request::ActOn(process) if own.has_process(process) => return Ok(Answer::Proceed),
        Request::ActOn(_) => return Err(Errno::SRCH.into()),
    }
    Ok(Answer::Done(0))
}

/// Locks between processes are files such as `/dev/shm/sem.lock`, and the real `/dev/shm` holds
/// other programs' data. So the run's own folder, which is the current one, takes its place.
fn shared_name(path: &Path) -> Option<&OsStr> {
    path.file_name().filter(|_| path.parent() == Some(Path::new("/dev/shm")))
}

/// Opens a file in `/proc`, for reading, if it is about the machine or a process of the run.
fn open_in_proc(call: &Call, own: &Own, path: &Path, flags: OFlags) -> Option<OwnedFd> {
    let path = path.strip_prefix("/proc").ok()?;
    // `/proc/self/net` lists the whole machine's connections.
    if flags.intersects(OFlags::RWMODE) || path.iter().any(|part| part == ".." || part == "net") {
        return None;
    }
    let first = path.iter().next()?.to_str()?;
    let folder = match first {
        "self" => number_in_status(call.thread.as_raw_pid(), "Tgid:")?.to_string(),
        "thread-self" => format!("{0}/task/{0}", call.thread),
        _ if ABOUT_THE_MACHINE.iter().any(|known| path.starts_with(known)) => first.into(),
        _ => first.parse().ok().filter(|&id| own.has_process(id))?.to_string(),
    };
    let mut real = Path::new("/proc").join(folder);
    real.extend(path.iter().skip(1));
    // A link such as `/proc/self/cwd` leads out of `/proc`, and is left to Landlock.
    openat2(CWD, real, flags & OFlags::DIRECTORY, Mode::empty(), ResolveFlags::NO_SYMLINKS).ok()
}

/// A rule of Landlock's would also let the command list all the folders below.
fn open_to_list(own: &Own, path: &Path, flags: OFlags) -> Option<OwnedFd> {
    if !flags.contains(OFlags::DIRECTORY) || own.listable.is_empty() {
        return None;
    }
    let real = path.canonicalize().ok().filter(|real| own.listable.contains(real))?;
    open(real, OFlags::DIRECTORY, Mode::empty()).ok()
}

fn change_file(own: &Own, target: &Target, change: &Change) -> io::Result<()> {
    let file = own.file(&target.path, target.follows_link)?;
    match change {
        Change::Mode(mode) => Ok(chmod(file.path(), *mode)?),
        Change::Owner(user, group) => chown(file.path(), Some(*user), Some(*group)),
        Change::Times(times) => Ok(utimensat(CWD, file.path(), times, AtFlags::empty())?),
    }
}

/// Python's `multiprocessing` talks to its own servers through sockets in the temporary folder.
/// Docker lets no process borrow another's socket, so a new one takes the place of the caller's.
fn connect(call: &Call, own: &Own, socket: i32, target: &Target) -> io::Result<()> {
    let server = own.file(&target.path, target.follows_link)?;
    let octal = field(format_args!("{}/fdinfo/{socket}", call.thread), "flags:");
    let flags = octal.and_then(|octal| u32::from_str_radix(&octal, 8).ok());
    let flags = OFlags::from_bits_retain(flags.ok_or(Errno::BADF)?);

    let connected = UnixStream::connect(server.path())?;
    connected.set_nonblocking(flags.contains(OFlags::NONBLOCK))?;
    call.give(&connected.into(), Some(socket), flags.contains(OFlags::CLOEXEC)).map(drop)
}
