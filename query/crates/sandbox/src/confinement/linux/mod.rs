//! Confinement on Linux, with neither root nor namespaces. It has three parts:
//!
//! - Landlock says which [files] a command may read and write.
//! - A seccomp [filter] refuses the system calls that Landlock does not cover, such as a UDP socket.
//! - Some calls are right or wrong by their target, which a filter cannot see: `chmod` is fine on a
//!   compiler's output, and not on the teacher's files. The filter hands those to the [deputy], a
//!   thread of the supervisor.

mod abilities;
mod call;
mod deputy;
mod files;
mod filter;
mod own;
mod request;

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

pub use self::abilities::{Abilities, shortcomings};
use self::filter::Filter;
use self::own::Own;
use crate::message::Job;

pub struct Confinement {
    abilities: Abilities,
    own: Own,
    /// The command's first process sends the filter's listener here, just before its `exec`.
    channel: UnixStream,
}

impl Confinement {
    /// Lets the command read the job's paths, and write in the current folder and the job's.
    ///
    /// # Safety
    ///
    /// This process must have only one thread when it starts the command, as the child allocates
    /// between `fork` and `exec`.
    pub unsafe fn prepare(
        command: &mut Command,
        job: &Job,
        abilities: Abilities,
    ) -> io::Result<Self> {
        // The deputy acts for the command, so it must have no more rights than that.
        abilities::give_up_privileges()?;
        let own = Own::new(job)?;
        let mut rules = Some(files::rules(job, &own, abilities).map_err(io::Error::other)?);
        let filter = abilities.has_filter.then(|| Filter::new(abilities)).transpose()?;
        let (channel, other_end) = UnixStream::pair()?;
        let restrict = move || {
            if let Some(rules) = rules.take() {
                rules.restrict_self().map_err(io::Error::other)?;
            }
            let listener = filter.as_ref().map(Filter::install).transpose()?.flatten();
            listener.map_or(Ok(()), |listener| send(&other_end, &listener))
        };
        // SAFETY: the caller has only one thread, so the child may do anything.
        unsafe { command.pre_exec(restrict) };
        Ok(Self { abilities, own, channel })
    }

    /// Whether the command has no `/dev/shm` to write in.
    pub fn hides_shared_memory(&self) -> bool {
        self.abilities.has_landlock && !self.abilities.has_deputy
    }

    /// Starts the deputy. Call it as soon as the command has started, which waits for it.
    pub fn attend(self) -> io::Result<()> {
        if self.abilities.has_deputy {
            let listener = receive(&self.channel)?;
            thread::Builder::new().spawn(move || deputy::serve(&listener, &self.own))?;
        }
        Ok(())
    }
}

fn send(channel: &UnixStream, file: &OwnedFd) -> io::Result<()> {
    let files = [file.as_fd()];
    let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut enclosed = SendAncillaryBuffer::new(&mut room);
    enclosed.push(SendAncillaryMessage::ScmRights(&files));
    sendmsg(channel, &[IoSlice::new(&[0])], &mut enclosed, SendFlags::empty())?;
    Ok(())
}

fn receive(channel: &UnixStream) -> io::Result<OwnedFd> {
    let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut enclosed = RecvAncillaryBuffer::new(&mut room);
    recvmsg(channel, &mut [IoSliceMut::new(&mut [0])], &mut enclosed, RecvFlags::DONTWAIT)?;
    let file = enclosed.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    file.ok_or_else(|| io::Error::other("the seccomp filter's listener did not arrive"))
}
