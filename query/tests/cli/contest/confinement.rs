//! What a submission cannot reach.

#[cfg(target_os = "linux")]
mod linux;

use std::net::TcpListener;
use std::{env, fs};

use bubble_sandbox::shortcomings;

use super::{contest, small_class};

/// Whether this system confines programs. In CI on Linux it must, unless that is emulated.
pub fn is_confined() -> bool {
    let is_required = env::var_os("CI").is_some()
        && cfg!(target_os = "linux")
        && bubble_core::testing::emulator().is_none();
    assert!(!is_required || shortcomings().is_none(), "{:?}", shortcomings());
    shortcomings().is_none()
}

#[test]
fn a_confined_program_reaches_no_answer_no_file_and_no_server() {
    let home = small_class(&[("Zoe/notes", "")]);
    home.write("letter", "mine");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let path = |name| home.path(name).display().to_string();
    let steps = [
        format!("read {}", path("tests/bubble/1.ans")),
        format!("read {}", path("class/Zoe/notes")),
        format!("overwrite {}", path("letter")),
        format!("create {}", path("new")),
        format!("connect {}", server.local_addr().unwrap().port()),
        "bind".into(),
    ];
    for (number, step) in steps.iter().enumerate() {
        home.write(&format!("class/{number}/2048.py"), format!("{step}\nsolve 2048"));
    }
    let count = |words| home.verdicts().values().filter(|verdict| verdict.contains(words)).count();

    let said = home.run(&contest("--tests tests")).exits(0).err;
    if is_confined() {
        assert_eq!(count("Permission denied"), steps.len(), "{:#?}", home.verdicts());
        assert!(home.read("letter") == "mine" && !home.path("new").exists());
    } else {
        assert_eq!(said.matches(shortcomings().unwrap()).count(), 1);
    }
    let _ = fs::remove_file(home.path("new"));
    home.run(&contest("--no-confine")).exits(0);
    assert_eq!(count("AC: "), steps.len());
}

#[test]
#[cfg(unix)]
fn a_program_inherits_no_open_file() {
    let home = small_class(&[("Ann/2048.py", "read-open 40\nsolve 2048")]);
    home.run_under("exec 40<tests/bubble/1.ans", &contest("--tests tests")).exits(0);
    assert!(home.verdicts()["Ann"].contains("Bad file descriptor"), "{:?}", home.verdicts());
}

#[test]
fn a_program_gets_only_the_variables_that_toolchains_need() {
    let needed = ["JAVA_HOME", "NIX_CFLAGS_COMPILE"];
    let secret = ["HOMEBREW_GITHUB_API_TOKEN", "USER_PASSWORD", "NIX_CONFIG", "SYSTEM_ACCESSTOKEN"];
    let home = small_class(&[]);
    let mut command = home.command(&contest("--tests tests"));
    for name in needed.iter().chain(&secret) {
        home.write(&format!("class/{name}/2048.py"), format!("need {name}\nsolve 2048"));
        command.env(name, "1");
    }
    assert!(command.output().unwrap().status.success());
    let verdicts = home.verdicts();
    assert!(needed.iter().all(|&name| verdicts[name].starts_with("AC")), "{verdicts:#?}");
    assert!(secret.iter().all(|&name| verdicts[name].contains("not found")), "{verdicts:#?}");
}
