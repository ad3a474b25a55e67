//! The limits of a run.

use super::{contest, small_class};

#[test]
fn runs_are_held_to_cpu_time_memory_and_output() {
    let mut cases = vec![
        ("sleeps", "sleep 2500\nsolve 2048", "AC"),
        ("reserves", "reserve 2000\nsolve 2048", "AC"),
        ("scratches", "create scratch\nsolve 2048", "AC"),
        ("spins", "spin", "TLE"),
        ("waits", "sleep 600000", "TLE: still waiting for something"),
        ("hogs", "hog 300\nsolve 2048", "MLE"),
        ("floods", "flood", "OLE"),
        ("spies", "need CARGO_PKG_NAME", "RE"),
    ];
    // Elsewhere the linker sets the stack's size, and an emulator has its own.
    if cfg!(target_os = "linux") && bubble_core::testing::emulator().is_none() {
        cases.extend([
            ("recurses", "recurse 50\nsolve 2048", "AC"),
            ("seeks", "seek\nsolve 2048", "AC"),
            ("starts some", "start 20\nsleep 100\nsolve 2048", "AC"),
            ("starts many", "start 140\nsleep 2000\nsolve 2048", "RE: started too many"),
            ("writes much", "grow 256\nsolve 2048", "AC"),
            ("writes too much", "grow 257\nsolve 2048", "OLE: wrote too large a file"),
        ]);
    }
    let home = small_class(&[]);
    for (name, script, _) in &cases {
        home.write(&format!("class/{name}/2048.py"), script);
    }
    home.run(&contest("--tests tests --time-limit 1 --memory-limit 200")).exits(0);
    let verdicts = home.verdicts();
    for (name, _, verdict) in cases {
        assert!(verdicts[name].starts_with(verdict), "{name}: {verdicts:#?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_opens_its_input_anew_has_read_it() {
    let home = small_class(&[
        ("Red/2048.py", "read /proc/self/fd/0\nprint 1"),
        ("Blue/2048.py", "print 1"),
    ]);
    // A disk that notes no reads cannot tell.
    let disk = rustix::fs::statvfs(std::env::temp_dir()).unwrap();
    let notes_reads = !disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOATIME);
    home.run(&contest("--tests tests")).exits(0);
    let is_blamed = |name| home.page(name).contains("read nothing from standard input");
    assert_eq!([is_blamed("Red"), is_blamed("Blue")], [!notes_reads, true]);
}
