//! What only Linux has: `/proc`, Unix sockets and the like. Each test makes its own targets.

use std::fs::{self, File};
use std::net::UdpSocket;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::{env, io, process};

use super::is_confined;
use crate::contest::{contest, small_class};
use crate::{Home, Outcome, QUERY, TINY_TABLE};

const DENIED: &str = "Permission denied";
const ALLOWED: &str = "AC: ";

/// Makes a program of each step, and grades them. Each verdict must hold the words beside its step.
#[track_caller]
fn assert_steps(home: &Home, command: Command, steps: &[(String, &str)]) -> Outcome {
    for (number, (step, _)) in steps.iter().enumerate() {
        home.write(&format!("class/{number}/2048.py"), format!("{step}\nsolve 2048"));
    }
    let outcome = Outcome::of(command, b"").exits(0);
    let verdicts = home.verdicts();
    for (number, (step, words)) in steps.iter().enumerate() {
        let verdict = &verdicts[&number.to_string()];
        assert!(verdict.contains(words), "{step}: {verdict}");
    }
    outcome
}

fn usual(home: &Home) -> Command {
    home.command(&contest("--tests tests"))
}

fn path(home: &Home, name: &str) -> String {
    home.path(name).display().to_string()
}

#[test]
fn the_graders_programs_and_tables_are_out_of_reach_within_a_toolchain() {
    if !is_confined() {
        return;
    }
    let home = small_class(&[]);
    let secrets = [
        "tools/bin/query",
        "tools/bin/build-tables",
        "tools/on-path/query",
        "tools/linked/grader",
        "tools/bubble/bubble.tbl",
        "tools/named.tbl",
        "tools/in-variable.tbl",
        "tools/checkout/bubble.tbl",
    ];
    for name in secrets.iter().chain(&["tools/bin/other", "tools/share/settings"]) {
        home.write(name, TINY_TABLE);
    }
    // Links are quicker than copies, where the two folders are on one disk.
    let install = |program: &str, name: &str| {
        let _ = fs::remove_file(home.path(name));
        let linked = fs::hard_link(program, home.path(name));
        linked.or_else(|_| fs::copy(program, home.path(name)).map(drop)).unwrap();
    };
    install(env!("CARGO_BIN_EXE_actor"), "tools/bin/python");
    install(QUERY, "tools/bin/query");
    fs::hard_link(home.path("tools/bin/build-tables"), home.path("tools/bin/second-name")).unwrap();
    symlink(home.path("tools/linked/grader"), home.path("tools/on-path/build-tables")).unwrap();
    symlink(home.path("tools/checkout"), home.path("data")).unwrap();

    let mut command = home.command(
        "contest class --out out --tests tests --language py=tools/bin/python --table tools/named.tbl",
    );
    command.env("PATH", home.path("tools/on-path")).env("XDG_DATA_HOME", home.path("tools"));
    command.env("BUBBLE_TABLE", "tools/in-variable.tbl");
    let mut steps = secrets.map(|name| (format!("read {}", path(&home, name)), DENIED)).to_vec();
    steps.extend([
        (format!("run {}", path(&home, "tools/bin/query")), DENIED),
        (format!("run {QUERY}"), DENIED),
        (format!("read {}", path(&home, "tools/bin/other")), ALLOWED),
        (format!("read {}", path(&home, "tools/share/settings")), ALLOWED),
    ]);
    assert_steps(&home, command, &steps);
}

#[test]
fn a_program_sees_and_touches_only_its_own_processes() {
    if !is_confined() {
        return;
    }
    let home = small_class(&[]);
    // It ends when its input does.
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let id = other.id();
    let mut steps = vec![("list /proc".into(), DENIED)];
    for file in ["cmdline", "environ", "status"] {
        for folder in [id.to_string(), format!("self/../{id}"), format!("self/root/proc/{id}")] {
            steps.push((format!("read /proc/{folder}/{file}"), DENIED));
        }
    }
    for call in ["signal", "limit", "slow"] {
        steps.push((format!("try {call} {id}"), "No such process"));
        steps.push((format!("try {call} itself"), ALLOWED));
    }
    for file in ["self/cmdline", "self/maps", "self/exe", "thread-self/stat", "meminfo"] {
        steps.extend(["read", "child read"].map(|how| (format!("{how} /proc/{file}"), ALLOWED)));
    }
    steps.push(("list /proc/self/task".into(), ALLOWED));
    assert_steps(&home, usual(&home), &steps);
    other.wait().unwrap();
}

#[test]
fn permissions_and_times_change_only_in_a_programs_own_folder() {
    if !is_confined() {
        return;
    }
    let home = small_class(&[]);
    // A program can open this file, but only for reading.
    let header = home.write("headers/mine.h", "mine").path("headers/mine.h");
    let changed = || header.metadata().map(|file| (file.ctime(), file.ctime_nsec())).unwrap();
    let before = changed();

    let mut calls = vec!["chmod", "fchmod", "lchmod", "chmod-by-link", "chown", "truncate"];
    calls.extend(["futimens", "utimensat", "touch"]);
    if cfg!(target_arch = "x86_64") {
        calls.extend(["utime", "utimes"]);
    }
    let mut steps = vec![
        (format!("read {}", header.display()), ALLOWED),
        (format!("try setxattr {}", header.display()), "not supported"),
        ("try chmod ..".into(), DENIED),
    ];
    for call in calls {
        steps.push((format!("try {call} {}", header.display()), DENIED));
        // Before Linux 6.2, `truncate` is refused everywhere.
        if call != "truncate" {
            steps.push((format!("create own\nchild try {call} own"), ALLOWED));
        }
    }
    let language = format!("--language 'py={} ./headers'", crate::actor());
    assert_steps(&home, home.command(&contest(&format!("--tests tests {language}"))), &steps);
    assert_eq!(changed(), before);
}

#[test]
fn a_program_has_sockets_and_shared_memory_only_for_itself() {
    if !is_confined() {
        return;
    }
    let home = small_class(&[]);
    let name = format!("bubble-test-{}", process::id());
    let _servers = (
        UnixListener::bind(home.path("stream")).unwrap(),
        UnixDatagram::bind(home.path("datagrams")).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap(),
    );
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let shared = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();

    let refused = [
        format!("udp {}", udp.local_addr().unwrap()),
        format!("connect {}", path(&home, "stream")),
        format!("connect-by-link {}", path(&home, "stream")),
        format!("connect-abstract {name}"),
        format!("send-from-pair {}", path(&home, "datagrams")),
        format!("bind {}", path(&home, "new")),
        format!("bind-abstract {name}-new"),
    ];
    let kinds = ["tcp", "tcp6", "mptcp", "netlink"].map(String::from);
    let mut steps =
        Vec::from_iter(refused.iter().chain(&kinds).map(|call| (format!("try {call}"), DENIED)));
    steps.extend([
        ("try pair".into(), ALLOWED),
        ("try serve-itself socket".into(), ALLOWED),
        (format!("try semaphore /{name}"), ALLOWED),
        (format!("read {}", shared.path().display()), "No such file"),
    ]);
    assert_steps(&home, usual(&home), &steps);
}

/// A process can have only one seccomp listener. Some containers take it, and so does this test.
#[test]
fn where_calls_cannot_be_examined_the_console_says_so_once_and_the_rest_holds() {
    if !is_confined() {
        return;
    }
    let home = small_class(&[]);
    let mut command = usual(&home);
    // SAFETY: these calls are allowed after a fork, and the filter outlives them.
    unsafe {
        command.pre_exec(|| {
            let allow_all = libc::BPF_STMT(libc::BPF_RET as u16, libc::SECCOMP_RET_ALLOW);
            let filter = libc::sock_fprog { len: 1, filter: &mut { allow_all } };
            rustix::thread::set_no_new_privs(true)?;
            let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
            let listener =
                libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &filter);
            match libc::fcntl(listener as i32, libc::F_SETFD, 0) {
                0 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            }
        })
    };
    let _server = UnixListener::bind(home.path("stream")).unwrap();
    File::create(home.path("letter")).unwrap();
    let steps = [
        (format!("read {}", path(&home, "letter")), DENIED),
        (format!("try connect {}", path(&home, "stream")), DENIED),
        ("try mptcp".into(), DENIED),
        ("try pair".into(), ALLOWED),
        ("child read /proc/self/maps".into(), ALLOWED),
        ("create own\ntry chmod own".into(), ALLOWED),
    ];
    let said = assert_steps(&home, command, &steps).err;
    assert_eq!(said.matches("can see your other processes").count(), 1, "{said}");
}
