//! A command and all that it starts, on Windows: a job object.

use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, mem, ptr, thread};

use windows_sys::Win32::Foundation::{
    ERROR_COMMITMENT_LIMIT, ERROR_INTERNAL_ERROR, ERROR_NO_SYSTEM_RESOURCES,
    ERROR_TOO_MANY_OPEN_FILES, FILETIME, HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation,
    WAIT_OBJECT_0,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

use super::message::{Ending, Limits};
use super::usage::Usage;

/// The most processes of a job that are measured.
const LISTED: usize = 256;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `Child` does not give the handle of its thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub fn prepare_to_wait() {}

/// Keeps Ctrl-C from a command.
pub fn set_apart(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Whether a command could not start because the system lacked something or failed, and not
/// through its own fault.
pub fn is_shortage(error: &io::Error) -> bool {
    let shortages = [
        ERROR_COMMITMENT_LIMIT,
        ERROR_INTERNAL_ERROR,
        ERROR_NO_SYSTEM_RESOURCES,
        ERROR_TOO_MANY_OPEN_FILES,
    ];
    error.kind() == io::ErrorKind::OutOfMemory
        || error.raw_os_error().is_some_and(|code| shortages.contains(&(code as u32)))
}

/// The system kills the processes when it is dropped, or when this process dies.
pub struct Tree {
    job: OwnedHandle,
    leader: OwnedHandle,
}

impl Tree {
    /// The supervisor enforces the limits, as a job object would count memory that is only reserved.
    ///
    /// # Safety
    ///
    /// None here. It is `unsafe` to match Unix, where this process must have only one thread.
    pub unsafe fn start(mut command: Command, _: Limits) -> io::Result<(Self, Child)> {
        keep_open_files_to_self();
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the new handle is checked and owned, and `limits` is of its class and its size.
        let job = unsafe {
            // Children inherit this. A dialog about a crash would wait for a click.
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
            let job = own(CreateJobObjectW(ptr::null(), ptr::null()))?;
            check(SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            ))?;
            job
        };
        // It must be in the job before it can start anything.
        let mut leader = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        let has_started = unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) != 0
                && NtResumeProcess(leader.as_raw_handle()) >= 0
        };
        if !has_started {
            leader.kill()?;
            return Err(io::Error::new(
                io::ErrorKind::OutOfMemory,
                "cannot put it in a job object",
            ));
        }
        Ok((Self { job, leader: leader.as_handle().try_clone_to_owned()? }, leader))
    }

    /// How the leader has ended, and that in words.
    pub fn leader_exit(&mut self) -> io::Result<Option<(Ending, String)>> {
        let leader = self.leader.as_raw_handle();
        let mut code = 0;
        // SAFETY: the handle is open, and `code` is valid to write.
        unsafe {
            if WaitForSingleObject(leader, 0) != WAIT_OBJECT_0 {
                return Ok(None);
            }
            check(GetExitCodeProcess(leader, &mut code))?;
        }
        Ok(Some((
            if code == 0 { Ending::Success } else { Ending::Failure },
            ExitStatus::from_raw(code).to_string(),
        )))
    }

    pub fn usage(&mut self) -> Usage {
        let mut total = Usage::default();
        for pid in self.members() {
            // SAFETY: any number will do, and the new handle is checked and owned.
            let opened = unsafe { own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid)) };
            if let Ok(process) = opened {
                let (cpu, memory) = measure(&process);
                let memory = memory.WorkingSetSize as u64;
                total.add(Usage { cpu, memory, processes: 1, ..Usage::default() });
            }
        }
        Usage { cpu: total.cpu.max(self.accounted_time()), ..total }
    }

    /// Returns the time of all the processes, and the peak memory of the leader.
    pub fn kill(&mut self) -> Usage {
        let (cpu, memory) = measure(&self.leader);
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        // Their files can only be removed once they are gone.
        let deadline = Instant::now() + Duration::from_secs(5);
        while !self.members().is_empty() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        Usage {
            cpu: cpu.max(self.accounted_time()),
            memory: memory.PeakWorkingSetSize as u64,
            ..Usage::default()
        }
    }

    /// It includes the processes that have ended. Wine leaves it at zero.
    fn accounted_time(&self) -> Duration {
        // SAFETY: this is the struct of that class, and it holds only integers.
        let account: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) };
        Duration::from_nanos(100 * (account.TotalUserTime + account.TotalKernelTime) as u64)
    }

    fn members(&self) -> Vec<u32> {
        /// A `JOBOBJECT_BASIC_PROCESS_ID_LIST` with room.
        #[repr(C)]
        struct List(u32, u32, [usize; LISTED]);
        // SAFETY: this is the struct of that class, and it holds only integers.
        let List(_, listed, pids) = unsafe { self.query(JobObjectBasicProcessIdList) };
        pids.into_iter().take(listed as usize).map(|pid| pid as u32).collect()
    }

    /// A failure leaves the result zero.
    ///
    /// # Safety
    ///
    /// `T` must be the struct of this class, and valid with any bytes.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: any bytes are a `T`, and the call writes at most its size.
        unsafe {
            let mut value: T = mem::zeroed();
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                (&raw mut value).cast(),
                size_of::<T>() as u32,
                ptr::null_mut(),
            );
            value
        }
    }
}

/// A child inherits every handle that allows it, which would include the pipes to the grader.
fn keep_open_files_to_self() {
    let handles =
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()];
    for handle in handles {
        // SAFETY: this only clears a flag. A handle that is not open gives an error.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// A process's CPU time and memory, or zeros.
fn measure(process: &OwnedHandle) -> (Duration, PROCESS_MEMORY_COUNTERS) {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and each pointer is valid to write.
    unsafe {
        GetProcessTimes(process.as_raw_handle(), &mut created, &mut ended, &mut kernel, &mut user);
        K32GetProcessMemoryInfo(process.as_raw_handle(), &mut memory, size_of_val(&memory) as u32);
    }
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    (Duration::from_nanos(100 * (ticks(kernel) + ticks(user))), memory)
}

fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
///
/// The handle must be null, or open and owned by nothing else.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: the caller says so.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
