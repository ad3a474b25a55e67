//! Which files make a program, and which program counts. `languages` has those that need a compiler.

use super::{assert_has, contest, small_class};
use crate::{Home, rows};

/// Grades the class on 2048, and returns each verdict.
fn verdicts(home: &Home) -> Vec<String> {
    home.run(&contest("--tests tests --problem 2048")).exits(0);
    let mut standings = rows(&home.read("out/standings.csv"));
    standings.sort_by(|a, b| a[1].cmp(&b[1]));
    standings.iter().map(|row| format!("{} {}", row[1], row[7])).collect()
}

#[test]
fn with_no_test_passed_the_source_named_for_the_problem_counts() {
    let home = small_class(&[
        ("module/2048.py", "exit 3"),
        ("module/a.py", "sleep 0"),
        ("template/main.py", "print Hello"),
        ("template/my 2048.py", "exit 3"),
        ("empty/main.py", "print Hello"),
        ("empty/2048.py", "\n"),
        ("unnamed/a.py", "sleep 0"),
        ("unnamed/b.py", "exit 3"),
        ("better/2048.py", "exit 3"),
        ("better/main.py", "solve 2048"),
    ]);
    assert_eq!(
        verdicts(&home),
        ["better AC", "empty PE", "module RE", "template RE", "unnamed RE"]
    );
    assert_has(&home.page("module"), &["a.py</bdi></b>: it has no main program"]);
    assert_has(&home.page("empty"), &["empty"]);
}

#[test]
fn a_right_program_ends_the_grading_of_its_drafts() {
    let home = small_class(&[
        ("Red/a draft.py", "print 1"),
        ("Red/main.py", "solve 2048"),
        ("Red/z.py", "spin"),
        ("Blue/notes.txt", ""),
    ]);
    assert_eq!(verdicts(&home), ["Blue NS", "Red AC"]);
    assert_eq!(rows(&home.read("out/runs.csv")).len(), 1);
    assert_has(&home.page("Red"), &["main.py passes every test", "not counted: a draft.py, z.py"]);
}

#[test]
fn numbered_pupils_may_call_their_files_alike() {
    let home = small_class(&[]);
    for pupil in ["Pupil 1", "Pupil 2"] {
        home.write(&format!("class/{pupil}/main.py"), "solve 2048")
            .write(&format!("class/{pupil}/draft.py"), "print 1");
    }
    assert_eq!(verdicts(&home), ["Pupil 1 AC", "Pupil 2 AC"]);
}

#[test]
fn lenient_goes_by_the_last_number_but_keeps_the_limits() {
    let home = small_class(&[
        ("prompt/2048.py", "print Enter 16 numbers:\nsolve 2048"),
        ("float/2048.py", "print Score = 64.0"),
        ("crash/2048.py", "solve 2048\nexit 3"),
        ("wrong/2048.py", "print 64\nprint 65"),
        ("silent/2048.py", "exit 3"),
        ("slow/2048.py", "solve 2048\nspin"),
        ("large/2048.py", "solve 2048\nhog 300"),
    ]);
    home.run(&contest("--tests tests --problem 2048 --lenient --time-limit 0.5 --memory-limit 50"))
        .exits(0);
    let verdicts = home
        .verdicts()
        .into_iter()
        .map(|(name, verdict)| format!("{name} {}", verdict.split(':').next().unwrap()));
    assert_eq!(
        Vec::from_iter(verdicts),
        ["crash AC", "float AC", "large MLE", "prompt AC", "silent RE", "slow TLE", "wrong WA"]
    );
}

#[test]
fn an_added_language_is_graded_and_may_have_its_own_time_limit() {
    let home = small_class(&[
        ("Red/2048.py", "spin"),
        ("Blue/2048.RB", "spin"),
        ("Green/2048.rb", "solve 2048"),
    ]);
    let options = format!("--tests tests --problem 2048 --language 'rb={}'", crate::actor());
    home.run(&contest(&format!("{options} --time-limit rb=0.2 --time-limit 0.1"))).exits(0);
    let verdicts = home.verdicts();
    for (name, limit) in [("Red", "more than 0.1 s"), ("Blue", "more than 0.2 s")] {
        // Wine does not count the CPU time of a running job, which so seems to wait.
        assert_has(&verdicts[name], &["TLE", if cfg!(windows) { "" } else { limit }]);
    }
    assert_has(&verdicts["Green"], &["AC"]);
    home.run(&contest(&format!("{options} --language python3=pypy3 --time-limit 0.1")))
        .says(".python3, which no program has");
    home.run(&format!("try class/Green/2048.rb {options} --language python3=pypy3"))
        .exits(0)
        .says(".python3, which no program has");
    home.run(&contest(&format!("{options} --time-limit pyhton=3")))
        .exits(1)
        .says("\"pyhton\" is none of C, C++");
}

#[test]
fn a_program_that_was_not_graded_is_shown_no_score() {
    let home = small_class(&[("Red/2048.py", "solve 2048"), ("Blue/2048.rb", "solve 2048")]);
    let options = "--tests tests --problem 2048 --language rb=no-such-ruby";
    home.run(&contest(options)).exits(0).prints_among_others("NG");
    let tried = home.run(&format!("try class/Blue/2048.rb {options}"));
    assert_has(&tried.out, &["NG"]);
    for score in ["Total:", " of 100", " passed."] {
        assert!(home.page("Red").contains(score), "{score}");
        assert!(!home.page("Blue").contains(score) && !tried.out.contains(score), "{score}");
    }
}

#[test]
fn beside_a_program_that_was_not_graded_only_a_right_one_gives_a_mark() {
    let home = small_class(&[]);
    let drafts = [("right", "solve 2048"), ("wrong", "print 1"), ("slow", "spin")];
    for (name, script) in drafts {
        // The missing tool's source comes first in one folder, and last in the other.
        for stem in ["a", "z"] {
            home.write(&format!("class/{name} {stem}/m.py"), script);
            home.write(&format!("class/{name} {stem}/{stem}.rb"), "solve 2048");
        }
    }
    let options = "--tests tests --problem 2048 --time-limit 0.2 --language rb=no-such-ruby";
    home.run(&contest(options)).exits(0);
    let standings = rows(&home.read("out/standings.csv"));
    for row in &standings {
        let expected = if row[1].starts_with("right") { ["100", "AC"] } else { ["", "NG"] };
        assert_eq!([&row[2], &row[7]], expected, "{row:?}");
    }
    assert_eq!(standings.len(), 2 * drafts.len());
}

#[test]
fn a_long_cyrillic_path_is_no_limit() {
    let folder = "Дуже довга назва теки з розв'язками ".repeat(2);
    let home = small_class(&[(&format!("Red/{folder}1/{folder}2/2048.py"), "solve 2048")]);
    assert_eq!(verdicts(&home), ["Red AC"]);
}

#[test]
fn a_program_past_a_limit_is_told_the_limit() {
    let home = small_class(&[
        ("large/2048.py", &format!("solve 2048{}", "\n#".repeat(1 << 19))),
        ("crowded/2048.py", "solve 2048"),
    ]);
    for number in 0..520 {
        home.write(&format!("class/crowded/notes/{number}.dat"), "");
    }
    assert_eq!(verdicts(&home), ["crowded AC", "large CE"]);
    assert_has(&home.page("large"), &["2048.py is larger than 1 MiB", "too long to show in full"]);
    assert!(home.page("large").len() < 100_000 && home.page("crowded").len() < 50_000);
}
