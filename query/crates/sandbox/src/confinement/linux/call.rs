//! A system call that waits for the deputy. See `man seccomp_unotify`.

use std::ffi::OsString;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::{io, mem};

use libc::{Ioctl, c_long, iovec, seccomp_notif, seccomp_notif_addfd, seccomp_notif_resp};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::Pid;

pub struct Call<'a> {
    listener: &'a OwnedFd,
    id: u64,
    pub thread: Pid,
    pub number: c_long,
    pub arguments: [u64; 6],
}

pub enum Answer {
    /// The kernel makes the call as usual, under Landlock. By then another thread may have changed
    /// what the arguments point to.
    Proceed,
    /// The deputy has made the call, and this is its result.
    Done(i32),
}

/// From Linux 6.6 on, the deputy can run on the core that its caller has just left. That is quicker.
pub fn share_the_callers_core(listener: &OwnedFd) {
    const SYNC_WAKE_UP: u64 = 1;
    // SAFETY: this request takes a number, and no pointer.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP) };
}

impl<'a> Call<'a> {
    /// Waits for a call. There is none once all the command's processes are gone.
    pub fn next(listener: &'a OwnedFd) -> Option<Self> {
        loop {
            let mut waiting = [PollFd::new(listener, PollFlags::IN)];
            if poll(&mut waiting, None).is_ok() && waiting[0].revents() != PollFlags::IN {
                return None;
            }
            // SAFETY: zeros are valid, and the kernel asks for them.
            let mut call: seccomp_notif = unsafe { mem::zeroed() };
            // SAFETY: the request takes this type. It fails if a signal has ended the call.
            if unsafe { ask(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) }.is_ok() {
                return Some(Self {
                    listener,
                    id: call.id,
                    thread: Pid::from_raw(call.pid as i32)?,
                    number: call.data.nr.into(),
                    arguments: call.data.args,
                });
            }
        }
    }

    pub fn answer(self, answer: io::Result<Answer>) {
        let mut response = seccomp_notif_resp { id: self.id, val: 0, error: 0, flags: 0 };
        match answer {
            Ok(Answer::Proceed) => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Ok(Answer::Done(result)) => response.val = result.into(),
            Err(error) => response.error = -error.raw_os_error().unwrap_or(libc::EINVAL),
        }
        // SAFETY: the request takes this type. It fails only if nobody waits any more.
        let _ = unsafe { ask(self.listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    }

    /// Gives the caller an open file, in the place of one of its own or else under a free number.
    pub fn give(
        &self,
        file: &OwnedFd,
        place: Option<i32>,
        closes_on_exec: bool,
    ) -> io::Result<i32> {
        let mut gift = seccomp_notif_addfd {
            id: self.id,
            flags: if place.is_some() { libc::SECCOMP_ADDFD_FLAG_SETFD as u32 } else { 0 },
            srcfd: file.as_raw_fd() as u32,
            newfd: place.unwrap_or(0) as u32,
            newfd_flags: if closes_on_exec { libc::O_CLOEXEC as u32 } else { 0 },
        };
        // SAFETY: the request takes this type.
        unsafe { ask(self.listener, libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut gift) }
    }

    /// The bytes that an argument points to.
    pub fn bytes(&self, place: usize, len: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; len];
        read_memory(self.thread, self.arguments[place], &mut bytes)?;
        Ok(bytes)
    }

    /// The path that an argument points to.
    pub fn path(&self, place: usize) -> io::Result<PathBuf> {
        // The next page may not exist, so no piece crosses into it.
        const PIECE: u64 = 256;
        let mut path = Vec::new();
        while path.len() < libc::PATH_MAX as usize {
            let address = self.arguments[place].wrapping_add(path.len() as u64);
            let piece = &mut [0; PIECE as usize][(address % PIECE) as usize..];
            read_memory(self.thread, address, piece)?;
            let end = piece.iter().position(|&byte| byte == 0);
            path.extend_from_slice(&piece[..end.unwrap_or(piece.len())]);
            if end.is_some() {
                return Ok(OsString::from_vec(path).into());
            }
        }
        Err(Errno::NAMETOOLONG.into())
    }
}

pub fn read_memory(process: Pid, address: u64, bytes: &mut [u8]) -> io::Result<()> {
    let here = iovec { iov_base: bytes.as_mut_ptr().cast(), iov_len: bytes.len() };
    let there = iovec { iov_base: address as *mut _, iov_len: bytes.len() };
    // SAFETY: the call writes only to `bytes`.
    match unsafe { libc::process_vm_readv(process.as_raw_pid(), &here, 1, &there, 1, 0) } {
        -1 => Err(io::Error::last_os_error()),
        len if len as usize == bytes.len() => Ok(()),
        _ => Err(Errno::FAULT.into()),
    }
}

/// # Safety
///
/// The request must take a pointer to a `T`.
unsafe fn ask<T>(listener: &OwnedFd, request: Ioctl, argument: &mut T) -> io::Result<i32> {
    loop {
        // SAFETY: the caller vouches for the type.
        match unsafe { libc::ioctl(listener.as_raw_fd(), request, std::ptr::from_mut(argument)) } {
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(io::Error::last_os_error()),
            result => return Ok(result),
        }
    }
}
