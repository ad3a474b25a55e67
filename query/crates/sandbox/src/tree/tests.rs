//! The signals of a tree, which are noted here in place of being sent.

use std::cell::RefCell;
use std::env;
use std::process::{ChildStdin, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};

use super::{Limits, TimeLimit, Tree, Trust};

thread_local! {
    static SIGNALLED: RefCell<Vec<Pid>> = const { RefCell::new(Vec::new()) };
    /// The processes that the leader leaves end by themselves when this closes.
    static INPUT: RefCell<Option<ChildStdin>> = const { RefCell::new(None) };
}

pub fn kill_process(pid: Pid, _: Signal) -> rustix::io::Result<()> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    assert!(waitid(WaitId::Pid(pid), peek).is_ok(), "{pid:?} is no child, or is reaped");
    SIGNALLED.with_borrow_mut(|signalled| {
        signalled.push(pid);
        if pid != signalled[0] {
            INPUT.take();
        }
    });
    Ok(())
}

pub use self::kill_process as kill_process_group;

#[test]
fn only_unreaped_children_are_signalled() {
    // An emulator cannot adopt orphans. Cargo is told of one by such a variable.
    let arch = env::consts::ARCH.to_uppercase();
    if env::var_os(format!("CARGO_TARGET_{arch}_UNKNOWN_LINUX_GNU_RUNNER")).is_some() {
        return;
    }
    // A tree reaps every child of its process, so the test runs again in a process of its own.
    if env::var_os("BUBBLE_TEST_ALONE").is_none() {
        let mut again = Command::new(env::current_exe().unwrap());
        again.args(["only_unreaped_children", "--test-threads=1"]).env("BUBBLE_TEST_ALONE", "1");
        let said = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }

    // The leader leaves an orphan, which has a child of its own.
    let mut command = Command::new("sh");
    command.args(["-c", "exec 3<&0; (cat <&3; :) & exit 7"]).stdin(Stdio::piped());
    let limits = Limits { time: TimeLimit::Wall(Duration::MAX), trust: Trust::Own };
    // SAFETY: this is the only test that runs in this process.
    let (mut tree, mut leader) = unsafe { Tree::start(command, limits) }.unwrap();
    INPUT.set(leader.stdin.take());
    while tree.leader_exit().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    tree.kill();
    assert_eq!(tree.status.unwrap().code(), Some(7));
    let signalled = SIGNALLED.take();
    assert_eq!(signalled[0], tree.leader);
    assert_ne!(signalled.last(), Some(&tree.leader));
}
