//! The actor's step `try`, which makes one of Linux's system calls, as in `try chmod letter`.

use std::ffi::CString;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::net::UdpSocket;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener, UnixStream};
use std::ptr::{null, null_mut};
use std::time::{Duration, SystemTime};

use libc::*;

const MODE: u32 = 0o751;
const SECONDS: i64 = 1234;

/// There is no result for a step that is mistyped.
pub fn try_call(step: &str) -> Option<io::Result<()>> {
    let (call, object) = step.split_once(' ').unwrap_or((step, ""));
    on_a_file(call, object).or_else(|| on_a_socket(call, object)).or_else(|| other(call, object))
}

/// A change that succeeds must also show.
fn on_a_file(call: &str, path: &str) -> Option<io::Result<()>> {
    let name = CString::new(path).ok()?;
    let name = name.as_ptr();
    let has_mode = |()| fs::metadata(path).map(|file| assert_eq!(file.mode() & 0o777, MODE));
    let has_time = |()| fs::metadata(path).map(|file| assert_eq!(file.mtime(), SECONDS));
    let mode = Permissions::from_mode(MODE);
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(SECONDS as u64);
    let times = [SECONDS, 0, SECONDS, 0];
    // SAFETY: each pointer leads to what its call expects.
    Some(unsafe {
        match call {
            "chmod" => fs::set_permissions(path, mode).and_then(has_mode),
            "fchmod" => File::open(path).and_then(|it| it.set_permissions(mode)).and_then(has_mode),
            "lchmod" => {
                check(fchmodat(AT_FDCWD, name, MODE, AT_SYMLINK_NOFOLLOW)).and_then(has_mode)
            }
            "chmod-by-link" => symlink(path, "link")
                .and_then(|()| fs::set_permissions("link", mode))
                .and_then(has_mode),
            "futimens" => File::open(path).and_then(|it| it.set_modified(time)).and_then(has_time),
            "utimensat" => {
                check(utimensat(AT_FDCWD, name, times.as_ptr().cast(), 0)).and_then(has_time)
            }
            #[cfg(target_arch = "x86_64")]
            "utimes" => check(syscall(SYS_utimes, name, &times)).and_then(has_time),
            #[cfg(target_arch = "x86_64")]
            "utime" => check(syscall(SYS_utime, name, &[SECONDS; 2])).and_then(has_time),
            "touch" => check(utimensat(AT_FDCWD, name, null(), 0)),
            "chown" => chown(path, None, Some(getegid())),
            "setxattr" => check(setxattr(name, c"user.note".as_ptr(), name.cast(), 1, 0)),
            "truncate" => check(truncate(name, 0)),
            _ => return None,
        }
    })
}

fn on_a_socket(call: &str, address: &str) -> Option<io::Result<()>> {
    let hidden = || SocketAddr::from_abstract_name(address).unwrap();
    // SAFETY: the call takes no pointer.
    let make = |family, kind, protocol| check(unsafe { socket(family, kind, protocol) });
    Some(match call {
        "tcp" => make(AF_INET, SOCK_STREAM, 0),
        "tcp6" => make(AF_INET6, SOCK_STREAM, 0),
        "mptcp" => make(AF_INET, SOCK_STREAM, IPPROTO_MPTCP),
        "netlink" => make(AF_NETLINK, SOCK_RAW, 0),
        "udp" => UdpSocket::bind("127.0.0.1:0").and_then(|it| it.send_to(b"x", address)).map(drop),
        "connect" => UnixStream::connect(address).map(drop),
        "connect-by-link" => {
            symlink(address, "link").and_then(|()| UnixStream::connect("link")).map(drop)
        }
        "connect-abstract" => UnixStream::connect_addr(&hidden()).map(drop),
        "bind" => UnixListener::bind(address).map(drop),
        "bind-abstract" => UnixListener::bind_addr(&hidden()).map(drop),
        "send-from-pair" => {
            UnixDatagram::pair().and_then(|(it, _)| it.send_to(b"x", address)).map(drop)
        }
        "pair" => UnixStream::pair().and_then(talk),
        "serve-itself" => UnixListener::bind(address)
            .and_then(|server| talk((UnixStream::connect(address)?, server.accept()?.0))),
        _ => return None,
    })
}

fn other(call: &str, object: &str) -> Option<io::Result<()>> {
    let process = object.parse().unwrap_or(std::process::id() as pid_t);
    let name = CString::new(object).ok()?;
    // SAFETY: each pointer leads to what its call expects. Signal 0 only asks for the right.
    Some(unsafe {
        match call {
            "signal" => check(kill(process, 0)),
            "limit" => check(prlimit(process, RLIMIT_CORE, &std::mem::zeroed(), null_mut())),
            "slow" => check(setpriority(PRIO_PROCESS, process as id_t, 19)),
            "semaphore" => {
                let made = sem_open(name.as_ptr(), O_CREAT | O_EXCL, 0o600, 1);
                check(-i32::from(made == SEM_FAILED))
                    .and_then(|()| check(sem_unlink(name.as_ptr())))
            }
            _ => return None,
        }
    })
}

fn talk((mut one, mut other): (UnixStream, UnixStream)) -> io::Result<()> {
    one.write_all(b"x")?;
    other.read_exact(&mut [0])
}

fn check(result: impl Into<i64>) -> io::Result<()> {
    if result.into() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
