//! What a system call asks for. Linux has several calls for one thing, such as `chmod`, `fchmod`
//! and `fchmodat`.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use libc::*;
use rustix::fs::{Mode, OFlags, Timespec, Timestamps};
use rustix::io::Errno;

use super::call::Call;
use super::filter::ON_PROCESSES;

/// A path in one of the first three is as the caller gave it, and empty if it cannot be read.
pub enum Request {
    Open(PathBuf, OFlags, Mode),
    Link(PathBuf, PathBuf),
    Unlink(PathBuf),
    Change(Target, Change),
    /// The path of a Unix socket, unless its address is of another kind.
    Bind(Option<Target>),
    Connect(c_int, Option<Target>),
    /// It signals, slows or limits this process, or the group that this one leads.
    ActOn(pid_t),
}

/// A file, by a path that leads to it from the supervisor too, such as `/proc/71/cwd/a.out`.
pub struct Target {
    pub path: PathBuf,
    pub follows_link: bool,
}

pub enum Change {
    Mode(Mode),
    Owner(uid_t, gid_t),
    Times(Timestamps),
}

impl Request {
    pub fn of(call: &Call) -> io::Result<Self> {
        let int = |place: usize| call.arguments[place] as c_int;
        let path = |place| call.path(place).unwrap_or_default();
        let mode = |place| Mode::from_bits_truncate(int(place) as u32);
        let open =
            |at| Self::Open(path(at), OFlags::from_bits_retain(int(at + 1) as u32), mode(at + 2));
        let owner = |at| Change::Owner(int(at) as uid_t, int(at + 1) as gid_t);
        let open_file = || Target::open_file(call, int(0));
        let named = |folder, place, flags| Target::named(call, folder, &call.path(place)?, flags);
        // In the calls that set times, a null path means the open file itself.
        let timed = |flags| match call.arguments[1] {
            0 => Ok(open_file()),
            _ => named(int(0), 1, flags),
        };

        #[allow(non_upper_case_globals, reason = "these are the kernel's names")]
        Ok(match call.number {
            SYS_openat => open(1),
            SYS_linkat => Self::Link(path(1), path(3)),
            SYS_unlinkat => Self::Unlink(path(1)),
            SYS_fchmod => Self::Change(open_file(), Change::Mode(mode(1))),
            SYS_fchmodat => Self::Change(named(int(0), 1, 0)?, Change::Mode(mode(2))),
            SYS_fchown => Self::Change(open_file(), owner(1)),
            SYS_fchownat => Self::Change(named(int(0), 1, int(4))?, owner(2)),
            SYS_utimensat => Self::Change(timed(int(3))?, times(call, 2, Some(1))?),
            SYS_bind => Self::Bind(socket_path(call)?),
            SYS_connect => Self::Connect(int(0), socket_path(call)?),

            #[cfg(target_arch = "x86_64")]
            SYS_open => open(0),
            #[cfg(target_arch = "x86_64")]
            SYS_link => Self::Link(path(0), path(1)),
            #[cfg(target_arch = "x86_64")]
            SYS_unlink => Self::Unlink(path(0)),
            #[cfg(target_arch = "x86_64")]
            SYS_chmod => Self::Change(named(AT_FDCWD, 0, 0)?, Change::Mode(mode(1))),
            #[cfg(target_arch = "x86_64")]
            SYS_chown => Self::Change(named(AT_FDCWD, 0, 0)?, owner(1)),
            #[cfg(target_arch = "x86_64")]
            SYS_lchown => Self::Change(named(AT_FDCWD, 0, AT_SYMLINK_NOFOLLOW)?, owner(1)),
            #[cfg(target_arch = "x86_64")]
            SYS_utime => Self::Change(named(AT_FDCWD, 0, 0)?, times(call, 1, None)?),
            #[cfg(target_arch = "x86_64")]
            SYS_utimes => Self::Change(named(AT_FDCWD, 0, 0)?, times(call, 1, Some(1000))?),
            #[cfg(target_arch = "x86_64")]
            SYS_futimesat => Self::Change(timed(0)?, times(call, 2, Some(1000))?),

            number => {
                let found = ON_PROCESSES.iter().find(|(other, _)| *other == number);
                let (_, place) = found.ok_or(Errno::NOSYS)?;
                Self::ActOn(int(usize::from(*place)).saturating_abs())
            }
        })
    }
}

impl Target {
    fn open_file(call: &Call, number: c_int) -> Self {
        let entry = if number == AT_FDCWD { "cwd".into() } else { format!("fd/{number}") };
        Self { path: format!("/proc/{}/{entry}", call.thread).into(), follows_link: true }
    }

    /// A relative path starts from the open `folder`.
    fn named(call: &Call, folder: c_int, path: &Path, flags: c_int) -> io::Result<Self> {
        let folder = Self::open_file(call, folder);
        if path.as_os_str().is_empty() {
            return if flags & AT_EMPTY_PATH == 0 { Err(Errno::NOENT.into()) } else { Ok(folder) };
        }
        // The C library's `lchmod` calls `chmod("/proc/self/fd/3")`.
        let path = match path.strip_prefix("/proc/self") {
            Ok(rest) => Path::new("/proc").join(call.thread.to_string()).join(rest),
            Err(_) => folder.path.join(path),
        };
        Ok(Self { path, follows_link: flags & AT_SYMLINK_NOFOLLOW == 0 })
    }
}

/// The two times that an argument points to. Each is seconds, and then a fraction if there is a
/// `unit` for that, in nanoseconds. A null pointer means now.
fn times(call: &Call, place: usize, unit: Option<i64>) -> io::Result<Change> {
    let mut times = [Timespec { tv_sec: 0, tv_nsec: UTIME_NOW }; 2];
    if call.arguments[place] != 0 {
        let bytes = call.bytes(place, if unit.is_some() { 32 } else { 16 })?;
        let mut numbers = bytes.as_chunks().0.iter().map(|&number| i64::from_ne_bytes(number));
        let mut next = || numbers.next().unwrap_or(0);
        for time in &mut times {
            time.tv_sec = next();
            time.tv_nsec = unit.map_or(0, |unit| next().saturating_mul(unit));
        }
    }
    let [last_access, last_modification] = times;
    Ok(Change::Times(Timestamps { last_access, last_modification }))
}

fn socket_path(call: &Call) -> io::Result<Option<Target>> {
    let address = call.bytes(1, size_of::<sockaddr_un>().min(call.arguments[2] as u32 as usize))?;
    let after_family = address.strip_prefix(&(AF_UNIX as sa_family_t).to_ne_bytes());
    // An abstract address starts with a zero, and has no place among the files.
    let path = after_family.and_then(|rest| rest.split(|&byte| byte == 0).next());
    let path = path.filter(|path| !path.is_empty()).map(|path| Path::new(OsStr::from_bytes(path)));
    path.map(|path| Target::named(call, AT_FDCWD, path, 0)).transpose()
}
