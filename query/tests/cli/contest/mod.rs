//! `contest`, with the tests' own actor for an interpreter. `languages` has the real ones.

mod classes;
pub mod confinement;
mod counterexamples;
mod limits;
mod marks;
mod pages;
mod programs;
mod results;
mod searches;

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

#[track_caller]
pub fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in {text}");
    }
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

    /// The link to a contestant's page.
    fn link(&self, name: &str) -> String {
        let index = self.read("out/index.html");
        let (before, _) = index.split_once(&format!("\"><bdi>{name}</bdi></a>")).expect(name);
        before.rsplit('"').next().unwrap().into()
    }

    pub fn page(&self, name: &str) -> String {
        self.read(&format!("out/{}", self.link(name)))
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
        ("loose.txt", ""),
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
    for unused in ["main.py", "notes.txt", "loose.txt"] {
        assert!(graded.err.contains(unused) && files["index.html"].contains(unused), "{unused}");
    }
    let page = home.page("Борис");
    assert!(!page.contains("Ann"));
    assert_has(
        &page,
        &[
            "prints the same number on every test",
            "The right answer is 0, but the program printed 5.",
            "not counted",
        ],
    );
}

#[test]
fn one_problem_takes_sources_of_any_name() {
    let home = small_class(&[("Ann/main.py", "solve bubble"), ("Bob/2048.py", "solve bubble")]);
    fs::remove_dir_all(home.path("tests/2048")).unwrap();
    home.run(&contest("--tests tests --problem bubble")).exits(0).says("is on bubble alone");
    assert_eq!(home.standings(), ["1|Ann|100|100|AC||||", "2|Bob|0|0|NS||||"]);
    assert_has(&home.page("Ann"), &["Total: 100 of 100"]);
}

#[test]
fn sheets_can_have_a_decimal_comma() {
    let home = small_class(&[("Ann v1.2/bubble.py", "print 3")]);
    home.write("tests/bubble/3.in", ONE);
    home.run(&contest("--tests tests --decimal-comma --delimiter ;")).exits(0);
    assert_has(&home.read("out/standings.csv"), &["1;Ann v1.2;33,33;33,33;WA"]);
    assert_has(&home.read("out/runs.csv"), &["Ann v1.2;bubble;1.in;AC;3;3;0,"]);
    home.run(&contest("--decimal-comma")).exits(0);
    assert!(home.standings()[0].starts_with("1|Ann v1.2|33,33|33,33|WA"));
}

#[test]
fn file_io_goes_by_the_problems_name_or_the_sources() {
    let home = small_class(&[
        ("plain/2048.py", "solve-files input.txt output.txt"),
        ("problem/my 2048.py", "solve-files 2048.in 2048.out"),
        ("upper/2048.py", "solve-files G2048.INP G2048.OUT"),
        ("source/2048/task.py", "solve-files Task.in Task.out"),
        ("alias/2048.py", "solve-files b.inp b.out"),
    ]);
    home.run(&contest("--tests tests --file-io --name 2048=B")).exits(0);
    let verdicts = home.verdicts();
    assert!(
        verdicts.len() == 5 && verdicts.values().all(|one| one.starts_with("AC")),
        "{verdicts:#?}"
    );
}

#[test]
fn a_table_may_be_named_but_is_not_in_the_help() {
    let home = small_class(&[("Ann/2048.py", "solve 2048")]);
    home.run(&contest("--tests tests --table any.tbl")).exits(0);
    assert!(!home.run("contest --help").exits(0).out.contains("--table"));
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
