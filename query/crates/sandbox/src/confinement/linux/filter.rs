//! The seccomp filter: the system calls that fail, and those that wait for the deputy.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter as Instruction,
};

use super::abilities::Abilities;

/// Calls from this number on, which is that of `fchmodat2` in Linux 6.6, seem not to exist. So a
/// new way to change a file needs no new rule. The calls of x32 have higher numbers too.
const FIRST_UNKNOWN_CALL: u32 = 452;

/// The bits of a socket's type that are no flags.
const SOCKET_TYPE: c_int = 0xF;
// The `libc` crate lacks these.
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: c_int = 0x8901;
const SIOCSPGRP: c_int = 0x8902;
const FS_IOC_FSSETXATTR: c_int = 0x401C_5820;

/// The calls that open a file, each with the place of its flags among the arguments.
const OPENING: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// The other calls on files that [`Request::of`](super::request::Request::of) reads.
const ON_FILES: &[c_long] =
    &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_linkat, SYS_unlinkat];
/// The same in older forms, which newer processors never had.
#[cfg(target_arch = "x86_64")]
const OLD_ON_FILES: &[c_long] =
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat, SYS_link, SYS_unlink];
#[cfg(not(target_arch = "x86_64"))]
const OLD_ON_FILES: &[c_long] = &[];

/// The calls that act on a process or a group, each with the place of its number. 0 is the caller.
pub const ON_PROCESSES: [(c_long, u8); 14] = [
    (SYS_kill, 0),
    (SYS_tkill, 0),
    (SYS_tgkill, 0),
    (SYS_rt_sigqueueinfo, 0),
    (SYS_rt_tgsigqueueinfo, 0),
    (SYS_pidfd_open, 0),
    (SYS_setpgid, 1),
    (SYS_prlimit64, 0),
    (SYS_setpriority, 1),
    (SYS_ioprio_set, 1),
    (SYS_sched_setaffinity, 0),
    (SYS_sched_setattr, 0),
    (SYS_sched_setparam, 0),
    (SYS_sched_setscheduler, 0),
];

pub struct Filter {
    program: BpfProgram,
    has_listener: bool,
}

/// A system call, if its arguments pass all these tests.
type Pattern = (c_long, Vec<Test>);
/// The place of an argument, and what it is compared with.
type Test = (u8, SeccompCmpOp, c_int);

impl Filter {
    pub fn new(abilities: Abilities) -> io::Result<Self> {
        let fails_with = |error| SECCOMP_RET_ERRNO | error as u32;
        let mut program = vec![
            instruction(BPF_LD | BPF_W | BPF_ABS, std::mem::offset_of!(seccomp_data, nr) as u32),
            Instruction { jf: 1, ..instruction(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN_CALL) },
            instruction(BPF_RET | BPF_K, fails_with(ENOSYS)),
        ];
        for (patterns, result) in [
            (absent(), fails_with(ENOSYS)),
            (unsupported(), fails_with(EOPNOTSUPP)),
            (forbidden(abilities), fails_with(EACCES)),
            (if abilities.has_deputy { examined() } else { vec![] }, SECCOMP_RET_USER_NOTIF),
        ] {
            program.extend(compile(patterns, result).map_err(io::Error::other)?);
        }
        program.push(instruction(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
        Ok(Self { program, has_listener: abilities.has_deputy })
    }

    /// Puts this thread, and all that it starts, under the filter. Returns the deputy's listener.
    pub fn install(&self) -> io::Result<Option<OwnedFd>> {
        // Without this flag, Linux before 5.16 slows a filtered program down, against Spectre.
        let flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        if !self.has_listener {
            return self.install_with(flags).map(|_| None);
        }
        let flags = flags | SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // From Linux 5.19 on, a call that the deputy has taken up is safe from signals.
        let listener = self
            .install_with(flags | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
            .or_else(|_| self.install_with(flags))?;
        // SAFETY: the kernel has just opened it for us.
        Ok(Some(unsafe { OwnedFd::from_raw_fd(listener) }))
    }

    fn install_with(&self, flags: c_ulong) -> io::Result<c_int> {
        let filter = self.program.as_ptr().cast_mut().cast();
        let program = sock_fprog { len: self.program.len() as u16, filter };
        // SAFETY: the kernel only reads the instructions, which have its own layout.
        match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) } {
            -1 => Err(io::Error::last_os_error()),
            result => Ok(result as c_int),
        }
    }
}

/// Runtimes do without these on a kernel that lacks them.
fn absent() -> Vec<Pattern> {
    // The first two would hide a socket or a file's flags from the filter.
    let unseen = [SYS_io_uring_setup, SYS_openat2];
    let keys = [SYS_add_key, SYS_keyctl, SYS_request_key];
    // These outlive a run, and other programs' are found by a number.
    let memory = [SYS_shmget, SYS_shmat, SYS_shmctl];
    let locks = [SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl];
    let queues = [SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink];
    always(&[&unseen[..], &keys, &memory, &locks, &queues].concat())
}

/// Extended attributes hold permissions too. Tools do without them, as many file systems have none.
fn unsupported() -> Vec<Pattern> {
    let setting = [SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr];
    always(&[setting, [SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr]].concat())
}

fn forbidden(abilities: Abilities) -> Vec<Pattern> {
    let is = |place, value| (place, SeccompCmpOp::Eq, value);
    let is_not = |place, value| (place, SeccompCmpOp::Ne, value);
    let has = |place, mask, value| (place, SeccompCmpOp::MaskedEq(mask as u64), value);

    // What is left is a Unix socket that reaches nothing unless the deputy connects it. A datagram
    // socket, even one of a pair, could send to any address.
    let mut patterns = vec![(SYS_socket, vec![has(1, SOCKET_TYPE, SOCK_SEQPACKET)])];
    for call in [SYS_socket, SYS_socketpair] {
        patterns.push((call, vec![is_not(0, AF_UNIX)]));
        patterns.extend([SOCK_DGRAM, SOCK_RAW].map(|kind| (call, vec![has(1, SOCKET_TYPE, kind)])));
    }
    if !abilities.has_deputy {
        patterns.extend(always(&[SYS_bind, SYS_connect]));
    }
    // These make a file send signals to any process, or change its flags as `chattr` does.
    patterns.extend([F_SETOWN, F_SETOWN_EX].map(|command| (SYS_fcntl, vec![is(1, command)])));
    for command in [FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS as c_int, FS_IOC_FSSETXATTR] {
        patterns.push((SYS_ioctl, vec![is(1, command)]));
    }
    // In these forms they slow down a whole group, or all of a user's processes.
    const IOPRIO_WHO_PROCESS: c_int = 1;
    patterns.push((SYS_setpriority, vec![is_not(0, PRIO_PROCESS as c_int)]));
    patterns.push((SYS_ioprio_set, vec![is_not(0, IOPRIO_WHO_PROCESS)]));

    if !abilities.covers_truncation {
        // The ways to empty a file without opening it for writing.
        patterns.extend(always(&[SYS_truncate]));
        let mode = O_WRONLY | O_RDWR;
        for &(call, flags) in OPENING {
            let empties = |access| (call, vec![has(flags, O_TRUNC | mode, O_TRUNC | access)]);
            patterns.extend([O_RDONLY, mode].map(empties));
        }
    }
    patterns
}

fn examined() -> Vec<Pattern> {
    let mut patterns = always(&[ON_FILES, OLD_ON_FILES, &[SYS_bind, SYS_connect]].concat());
    patterns.extend(OPENING.iter().map(|&(call, _)| (call, vec![])));
    patterns.extend(ON_PROCESSES.map(|(call, place)| (call, vec![(place, SeccompCmpOp::Ne, 0)])));
    patterns
}

fn always(calls: &[c_long]) -> Vec<Pattern> {
    calls.iter().map(|&call| (call, vec![])).collect()
}

/// Instructions that return `result` for a call that fits a pattern, and else run on past their end.
/// They kill a program that makes the calls of another processor, as a 32-bit one does.
fn compile(patterns: Vec<Pattern>, result: u32) -> Result<BpfProgram, BackendError> {
    let mut rules: BTreeMap<c_long, Vec<SeccompRule>> = BTreeMap::new();
    for (call, tests) in patterns {
        let condition = |(place, operator, value): Test| {
            SeccompCondition::new(place, SeccompCmpArgLen::Dword, operator, value as u64)
        };
        let conditions: Vec<_> = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
        let rule = (!conditions.is_empty()).then(|| SeccompRule::new(conditions)).transpose()?;
        rules.entry(call).or_default().extend(rule);
    }
    // `seccompiler` knows no listener, and gives a filter only two results. So two stand in.
    let (misfit, fit) = (SeccompAction::Allow, SeccompAction::Log);
    let processor = std::env::consts::ARCH.try_into()?;
    let mut program = BpfProgram::try_from(SeccompFilter::new(rules, misfit, fit, processor)?)?;
    for (left, step) in (0..).zip(program.iter_mut().rev()) {
        if *step == instruction(BPF_RET | BPF_K, SECCOMP_RET_LOG) {
            step.k = result;
        } else if *step == instruction(BPF_RET | BPF_K, SECCOMP_RET_ALLOW) {
            *step = instruction(BPF_JMP | BPF_JA, left);
        }
    }
    Ok(program)
}

fn instruction(code: u32, k: u32) -> Instruction {
    Instruction { code: code as u16, jt: 0, jf: 0, k }
}
