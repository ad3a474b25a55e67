//! Reads what Linux tells of a process in `/proc`.

use std::fmt::Display;
use std::fs;

/// Whether `/proc` numbers processes as this process does. After `unshare --pid` it may not.
pub fn is_proc_ours() -> bool {
    let status = fs::read("/proc/self/status").unwrap_or_default();
    has_only_number(&String::from_utf8_lossy(&status), std::process::id())
}

/// What follows a label such as `VmStk:` in a file such as `71/status`.
pub fn field(file: impl Display, label: &str) -> Option<String> {
    // A process's name is in there, and need not be UTF-8.
    let bytes = fs::read(format!("/proc/{file}")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    text.lines().find_map(|line| Some(line.strip_prefix(label)?.trim().into()))
}

pub fn number_in_status(process: i32, label: &str) -> Option<i32> {
    field(format_args!("{process}/status"), label)?.parse().ok()
}

/// `NSpid: 4051 7` in a status file gives the process's number in the namespace of `/proc`, and then
/// in each one down to its own. Linux before 4.1 has only `Pid`.
fn has_only_number(status: &str, pid: u32) -> bool {
    let field = |label| status.lines().find_map(|line| line.strip_prefix(label));
    field("NSpid:").or(field("Pid:")).is_some_and(|numbers| numbers.trim().parse() == Ok(pid))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_proc_of_another_namespace_is_told_apart() {
        assert!(is_proc_ours());
        for (status, is_ours) in [
            ("Pid:\t7\nNSpid:\t7\n", true),
            ("PPid:\t1\nPid:\t7\n", true),
            ("Pid:\t4051\nNSpid:\t4051\t7\n", false),
            ("Pid:\t7\nNSpid:\t7\t7\n", false),
            ("", false),
        ] {
            assert_eq!(has_only_number(status, 7), is_ours, "{status}");
        }
    }
}
