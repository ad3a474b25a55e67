//! Confinement with Landlock.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{getegid, geteuid};
use rustix::thread::{CapabilitySet, UnshareFlags, capabilities, set_capabilities, unshare_unsafe};

/// The newest that the `landlock` crate knows. An older kernel enforces all of it that it has.
const NEWEST: ABI = ABI::V10;

/// Lets the command read these paths, and write only in the current folder.
///
/// # Safety
///
/// This process must have only one thread when it starts the command, as the child allocates between
/// `fork` and `exec`.
pub unsafe fn confine(
    command: &mut Command,
    readable: &[PathBuf],
    writable: &[PathBuf],
    shares_memory: bool,
) -> io::Result<()> {
    let mut rules = Some(rules(readable, writable).map_err(io::Error::other)?);
    let restrict = move || {
        if shares_memory {
            // Some systems forbid this. The program then fails only if it really needs the folder.
            let _ = show_own_folder_as_dev_shm();
        }
        if let Some(rules) = rules.take() {
            rules.restrict_self().map_err(io::Error::other)?;
        }
        give_up_reading_other_processes()
    };
    // SAFETY: the caller has only one thread, so the child may do anything.
    unsafe { command.pre_exec(restrict) };
    Ok(())
}

fn rules(readable: &[PathBuf], writable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    // A device that root made in its own folder would reach anything.
    let in_own_folder = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(writable, in_own_folder))?
        .add_rules(path_beneath_rules([".", "/dev/null"], in_own_folder))
}

/// With either of these capabilities, as root has them, Landlock does not hide the grader's
/// environment in `/proc`. `restrict_self` has made sure that `exec` does not give them back.
fn give_up_reading_other_processes() -> io::Result<()> {
    let mut own = capabilities(None)?;
    if own.permitted.intersects(CapabilitySet::SYS_ADMIN | CapabilitySet::PERFMON) {
        own.permitted -= CapabilitySet::SYS_ADMIN | CapabilitySet::PERFMON;
        own.effective &= own.permitted;
        set_capabilities(None, own)?;
    }
    Ok(())
}

/// Locks between processes are files in `/dev/shm`, and the real one holds other programs' data.
/// The mount is made in a new namespace, so no other process sees it.
fn show_own_folder_as_dev_shm() -> io::Result<()> {
    // The program itself would be hidden.
    if std::env::current_dir()?.starts_with("/dev/shm") {
        return Ok(());
    }
    let user = geteuid().as_raw();
    let group = getegid().as_raw();
    // SAFETY: only `UnshareFlags::FILES` can harm other threads.
    unsafe { unshare_unsafe(UnshareFlags::NEWUSER | UnshareFlags::NEWNS) }?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    Ok(rustix::mount::mount_bind(".", "/dev/shm")?)
}

/// What this system cannot enforce, if it is much.
pub fn shortcomings() -> Option<&'static str> {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict().handle_access(AccessFs::from_all(ABI::V1)).is_err() {
        Some("this kernel has no Landlock, so submissions run with all your rights")
    } else if strict().handle_access(AccessFs::Truncate).is_err() {
        Some(
            "this kernel's Landlock is old, so submissions can use the network and empty your files",
        )
    } else if strict().handle_access(AccessNet::ConnectTcp).is_err() {
        Some("this kernel's Landlock is old, so submissions can use the network")
    } else {
        None
    }
}
