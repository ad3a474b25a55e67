//! `contest`, with the tests' own actor for an interpreter. `languages.rs` has the real ones.

use std::collections::BTreeMap;
use std::fs;

use crate::{FIVE, Home, ONE, THREE, actor, rows};

/// Two Bubble tests whose answers are 3 and 5, one for 2048, and these scripts.
pub fn small_class(sources: &[(&str, &str)]) -> Home {
    let home = Home::new();
    home.write("tests/bubble/1.in", THREE)
        .write("tests/bubble/1.ans", "3")
        .write("tests/bubble/2.in", FIVE);
    home.write("tests/2048/a.in", ONE);
    for (name, script) in sources {
        home.write(&format!("class/{name}"), script);
    }
    home
}

pub fn contest(args: &str) -> String {
    format!("contest class --out out --language 'py={}' {args}", actor())
}

impl Home {
    /// Each file in a folder and below, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for name in fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        {
            let path = format!("{folder}/{name}");
            match self.path(&path).is_dir() {
                true => files.extend(
                    self.files(&path)
                        .into_iter()
                        .map(|(inner, text)| (format!("{name}/{inner}"), text)),
                ),
                false => files.extend([(name, self.read(&path))]),
            }
        }
        files
    }

    fn standings(&self) -> Vec<String> {
        rows(&self.read("out/standings.csv")).iter().map(|row| row.join("|")).collect()
    }

    /// The verdict and the reason of each contestant's last run.
    pub fn verdicts(&self) -> BTreeMap<String, String> {
        rows(&self.read("out/runs.csv"))
            .iter()
            .map(|row| (row[0].clone(), format!("{}: {}", row[3], row[8])))
            .collect()
    }
}

#[test]
fn a_class_becomes_standings_sheets_and_pages() {
    let home = small_class(&[
        ("Ann_7_assignsubmission_file_/My Bubble.PY", "solve bubble"),
        ("Ann_7_assignsubmission_file_/2048/main.py", "solve 2048"),
        ("Ann_8_assignsubmission_file_/bubble.py", "print 5"),
        ("Борис_9_assignsubmission_file_/a.py", "print 5"),
        ("Борис_9_assignsubmission_file_/bubble old.py", "exit 1"),
        ("Борис_9_assignsubmission_file_/main.py", ""),
        ("Eve/notes.txt", ""),
        ("loose.py", ""),
    ]);
    let graded = home.run(&contest("--tests tests --name bubble=A")).exits(0);
    let graded = graded
        .prints_among_others("Борис")
        .prints_among_others("index.html")
        .says("the best counts: a.py");
    assert_eq!(
        home.standings(),
        [
            "1|Ann (7)|200|100|AC||100|AC|",
            "2|Ann (8)|50|50|WA|constant|0|NS|",
            "2|Борис|50|50|WA|constant|0|NS|",
            "4|Eve|0|0|NS||0|NS|"
        ]
    );
    let files = home.files("out");
    assert!(files["standings.csv"].starts_with(
        "\u{FEFF}place,contestant,total,bubble_score,bubble_verdict,bubble_diagnosis,2048_score,"
    ));
    assert!(files["runs.csv"].starts_with(
        "\u{FEFF}contestant,problem,test,verdict,expected,actual,cpu_seconds,memory_mb,reason\n"
    ));
    assert_eq!(rows(&files["runs.csv"]).len(), 3 + 2 + 4);
    assert_eq!(home.files("out/tests"), home.files("tests"));
    for unused in ["main.py", "notes.txt", "loose.py"] {
        assert!(graded.err.contains(unused) && files["index.html"].contains(unused), "{unused}");
    }
    let page = &files["contestants/04-Борис.html"];
    assert!(
        files["index.html"].contains("href=\"contestants/04-Борис.html\"") && !page.contains("Ann")
    );
    for words in
        ["prints the same on every test", "Expected: <strong>3", "Click 3 at 2,3", "not counted"]
    {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn generated_tests_are_recorded_and_used_again_unless_others_are_asked_for() {
    let home = small_class(&[("Ann/bubble.py", "solve bubble"), ("Bob/bubble.py", "print 0")]);
    let first = home.run(&contest("--count 2")).exits(0);
    let tests = home.files("out/tests");
    assert!(first.err.contains(tests["seed.txt"].lines().next().unwrap()) && tests.len() == 9);
    fs::remove_dir_all(home.path("class/Bob")).unwrap();
    home.write("out/mine.txt", "").run(&contest("--delimiter ;")).exits(0);
    assert_eq!((home.files("out/tests"), home.files("out/contestants").len()), (tests, 1));
    assert!(
        home.read("out/standings.csv").contains("1;Ann;100;100;AC;;0;NS;")
            && home.path("out/mine.txt").exists()
    );
    home.run(&contest("--tests tests")).exits(0);
    assert_eq!(home.files("out/tests"), home.files("tests"));
}

#[test]
fn nothing_is_overwritten_that_no_contest_wrote() {
    for name in [
        "standings.csv",
        "index.html",
        "contestants/01-Ann.html",
        "contestants",
        "tests/bubble/1.in",
    ] {
        let home = small_class(&[("Ann/bubble.py", "solve bubble")]);
        home.write(&format!("out/{name}"), "mine")
            .run(&contest("--tests tests"))
            .exits(1)
            .says("no contest wrote");
        assert_eq!(Vec::from_iter(home.files("out")), [(name.into(), "mine".into())]);
    }
}

#[test]
fn the_judges_fault_stops_the_contest() {
    let home = small_class(&[("Ann/bubble.pas", "")]);
    home.run(&contest("--tests tests --language pas=no-such-fpc"))
        .exits(1)
        .prints("")
        .says("fp-compiler");
    home.run(&contest(&format!("--tests tests --language 'pas={}'", actor())))
        .exits(1)
        .says("a trivial Pascal program fails");
    home.run(&contest("--tests class")).exits(1).says("no such folder");
    assert!(!home.path("out").exists());
}

#[test]
fn runs_are_held_to_cpu_time_memory_and_output() {
    let mut cases = vec![
        ("sleeps", "sleep 1500\nsolve 2048", "AC"),
        ("reserves", "reserve 2000\nsolve 2048", "AC"),
        ("scratches", "create scratch\nsolve 2048", "AC"),
        ("files", "solve-files 2048", "AC"),
        ("spins", "spin", "TLE"),
        ("waits", "sleep 600000", "TLE: still waiting"),
        ("hogs", "hog 300\nsolve 2048", "MLE"),
        ("floods", "flood", "OLE"),
        ("spies", "need CARGO_PKG_NAME", "RE"),
    ];
    // Elsewhere the linker sets the stack's size, and an emulator has its own.
    if cfg!(target_os = "linux") && bubble_core::testing::emulator().is_none() {
        cases.extend([
            ("recurses", "recurse 50\nsolve 2048", "AC"),
            ("seeks", "seek\nsolve 2048", "AC"),
        ]);
    }
    let home = small_class(&[]);
    cases
        .iter()
        .for_each(|(name, script, _)| _ = home.write(&format!("class/{name}/2048.py"), script));
    home.run(&contest("--tests tests --time-limit 1 --memory-limit 200 --file-io")).exits(0);
    let verdicts = home.verdicts();
    for (name, _, verdict) in cases {
        assert!(verdicts[name].starts_with(verdict), "{name}: {verdicts:#?}");
    }
}

#[test]
fn a_confined_program_reaches_no_answer_no_file_and_no_server() {
    let (home, server) =
        (small_class(&[("Zoe/notes", "")]), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let path = |name| home.write("letter", "mine").path(name).display().to_string();
    let steps = [
        format!("read {}", path("tests/bubble/1.ans")),
        format!("read {}", path("class/Zoe/notes")),
        format!("overwrite {}", path("letter")),
        format!("create {}", path("new")),
        format!("connect {}", server.local_addr().unwrap().port()),
    ];
    for (number, step) in steps.iter().enumerate() {
        home.write(&format!("class/{number}/2048.py"), format!("{step}\nsolve 2048"));
    }
    let said = home.run(&contest("--tests tests")).exits(0).err;
    match bubble_judge::process::shortcomings() {
        Some(warning) => assert_eq!(said.matches(warning).count(), 1),
        None => {
            assert!(
                home.verdicts().values().all(|verdict| verdict.contains("Permission denied")),
                "{:#?}",
                home.verdicts()
            );
            assert!(home.read("letter") == "mine" && !home.path("new").exists());
        }
    }
    let _ = fs::remove_file(home.path("new"));
    home.run(&contest("--no-confine")).exits(0);
    assert_eq!(
        home.verdicts().values().filter(|verdict| verdict.starts_with("AC")).count(),
        steps.len()
    );
}

#[test]
fn students_text_stays_text() {
    let name = if cfg!(windows) { "＝1+1 & 'b'" } else { "＝1+1 <script>\x1b[2J\"" };
    let home = small_class(&[(
        &format!("{name}/2048.py"),
        "print =cmd|<img src=x>\x1b\nmoan </pre><script>\nexit 1",
    )]);
    let graded = home.run(&contest("--tests tests")).exits(0);
    assert!(!graded.out.contains('\x1b') && !graded.err.contains('\x1b'));
    for (file, text) in home.files("out") {
        assert!(
            file.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-./".contains(&byte)),
            "{file}"
        );
        assert!(!text.contains('\x1b') && text.len() < 40_000, "{file}");
        assert!(
            !file.ends_with(".html") || !text.contains("<script") && !text.contains("<img"),
            "{file}"
        );
    }
    let run = rows(&home.read("out/runs.csv")).remove(0);
    assert!(run[0].starts_with("'＝1") && run[5].starts_with("'=cmd"), "{run:?}");
}
