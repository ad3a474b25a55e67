//! Which parts of the confinement this system has. The grader tries each once.

use std::sync::LazyLock;
use std::{io, ptr, thread};

use bincode::{Decode, Encode};
use landlock::{ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use super::call::read_memory;
use super::filter::Filter;
use crate::proc::is_proc_ours;

#[derive(Clone, Copy, Encode, Decode)]
pub struct Abilities {
    pub(super) has_landlock: bool,
    /// Whether Landlock covers the emptying of a file, as it does from Linux 6.2 on.
    pub(super) covers_truncation: bool,
    pub(super) has_filter: bool,
    /// A deputy needs all of these: Landlock, `/proc`, the right to read a child's memory, and a
    /// filter with a listener. A process can have only one listener, and some containers take it.
    pub(super) has_deputy: bool,
}

impl Abilities {
    pub fn of_this_system() -> Self {
        // A filter and lost privileges stay with the thread that tried them.
        static FOUND: LazyLock<Abilities> =
            LazyLock::new(|| thread::spawn(Abilities::try_each).join().expect("no trial panics"));
        *FOUND
    }

    fn try_each() -> Self {
        let handles = |access: BitFlags<AccessFs>| {
            let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
            strict.handle_access(access).is_ok()
        };
        let mut found = Self {
            has_landlock: handles(AccessFs::from_all(ABI::V1)),
            covers_truncation: handles(AccessFs::Truncate.into()),
            has_filter: false,
            has_deputy: false,
        };
        let installs = |wanted| Filter::new(wanted).and_then(|filter| filter.install()).is_ok();
        found.has_deputy = give_up_privileges().is_ok()
            && found.has_landlock
            && is_proc_ours()
            && can_read_a_child()
            && installs(Self { has_deputy: true, ..found });
        found.has_filter = found.has_deputy || installs(found);
        found
    }
}

/// What this system cannot enforce.
pub fn shortcomings() -> Option<&'static str> {
    let Abilities { has_landlock, has_filter, has_deputy, .. } = Abilities::of_this_system();
    Some(match (has_landlock, has_filter) {
        _ if has_deputy => return None,
        (true, true) => {
            "this system lets no process examine a child's system calls, so submissions can see \
             your other processes, may signal them, and can change your files' permissions and times"
        }
        (true, false) => {
            "this system has no seccomp filters, so submissions can use sockets, see your other \
             processes, may signal them, and can change your files' permissions and times"
        }
        (false, true) => {
            "this kernel has no Landlock, so submissions run with all your rights, but no sockets"
        }
        (false, false) => "this kernel has no Landlock, so submissions run with all your rights",
    })
}

/// Root keeps only the right to pass over a file's permissions, since under `sudo` the toolchains
/// may lie in a user's closed home folder. No `exec` gives the others back.
pub(super) fn give_up_privileges() -> io::Result<()> {
    set_no_new_privs(true)?;
    let mut own = capabilities(None)?;
    if !CapabilitySet::DAC_OVERRIDE.contains(own.permitted) {
        own.permitted &= CapabilitySet::DAC_OVERRIDE;
        own.effective &= own.permitted;
        own.inheritable &= own.permitted;
        set_capabilities(None, own)?;
    }
    Ok(())
}

/// Yama may forbid it, and so may a container.
fn can_read_a_child() -> bool {
    static BYTE: u8 = 1;
    // SAFETY: the child makes only calls that are allowed after a fork.
    let child = unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::sleep(10);
            libc::_exit(0);
        }
        child
    };
    let Some(child) = Pid::from_raw(child.max(0)) else { return false };
    let can_read = read_memory(child, ptr::addr_of!(BYTE) as u64, &mut [0]).is_ok();
    let _ = kill_process(child, Signal::KILL);
    let _ = waitpid(Some(child), WaitOptions::empty());
    can_read
}
