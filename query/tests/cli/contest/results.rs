//! A second contest into the same folder.

use std::fs;

use super::{assert_has, contest, small_class};

/// The pages in the stored results of 1.2.0 and 1.3.0.
const NAMESAKES: [(&str, &str); 3] =
    [("Ann", "Ann-df6d3493"), ("Red (11)", "Red-11-3dcbbd70"), ("Red (12)", "Red-12-16e6eeb3")];

#[test]
fn generated_tests_are_recorded_and_used_again_unless_others_are_asked_for() {
    let home = small_class(&[("Ann/bubble.py", "solve bubble"), ("Bob/bubble.py", "print 0")]);
    let first = home.run(&contest("--count 2")).exits(0);
    let tests = home.files("out/tests");
    assert!(first.err.contains(tests["seed.txt"].lines().next().unwrap()) && tests.len() == 9);
    fs::remove_dir_all(home.path("class/Bob")).unwrap();
    home.write("out/mine.txt", "").run(&contest("--delimiter ;")).exits(0);
    assert_eq!(home.files("out/tests"), tests);
    assert_eq!(home.files("out/contestants").len(), 1);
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
        "contestants/Ann-df6d3493.html",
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
fn a_page_keeps_its_name_when_others_join() {
    let home = small_class(&[("Red_12_assignsubmission_file_/2048.py", "solve 2048")]);
    home.run(&contest("--tests tests")).exits(0);
    let link = home.link("Red");
    home.write("class/Amber/2048.py", "").write("class/Red_11_assignsubmission_file_/2048.py", "");
    home.write("class/Red_12_assignsubmission_file_/2048.py", "print 1");
    home.run(&contest("")).exits(0).says("Red (12), 2048: the score was 100 AC, and is now 0 WA");
    assert_eq!(home.link("Red (12)"), link);
    assert_ne!(home.link("Red (11)"), link);
}

/// Each holds the results that its release wrote, with two tests of the seed 1.
#[test]
fn results_of_earlier_releases_are_regraded_in_place() {
    for (release, pages, change) in [
        ("1.1.0", &[("Ann", "01-Ann")][..], "Ann, bubble: the score was 50 WA, and is now 100 AC"),
        ("1.2.0", &NAMESAKES, "Red (11), 2048: the score was 100 AC, and is now 0 NS"),
        ("1.3.0", &NAMESAKES, "Red (11), 2048: the score was 100 AC, and is now 0 NS"),
    ] {
        let home = small_class(&[
            ("Abe/bubble.py", ""),
            ("Ann/bubble.py", "solve bubble"),
            ("Red_11_assignsubmission_file_/notes.txt", ""),
            ("Red_12_assignsubmission_file_/notes.txt", ""),
        ]);
        // Under Wine, the path has no drive yet.
        let stored = format!("{}/tests/data/results-{release}", env!("CARGO_MANIFEST_DIR"));
        let stored = home.files(std::path::absolute(stored).unwrap().to_str().unwrap());
        for (name, text) in &stored {
            home.write(&format!("out/{name}"), text);
        }
        let tests = home.files("out/tests");
        // Today's generator makes other tests of this seed, so the stored ones must be used.
        for (options, news) in [
            ("--time-limit 3", [change, "but it was 2 s last time"]),
            ("--seed 1 --count 2", ["No score has changed", "but it was 3 s last time"]),
        ] {
            home.run(&contest(options)).exits(0).says("from seed 1").says(news[0]).says(news[1]);
            assert_eq!(home.files("out/tests"), tests);
            for (name, page) in pages {
                assert_eq!(home.link(name), format!("contestants/{page}.html"), "{release}");
            }
            assert_has(&home.page("Ann"), &["2 of 2 tests passed"]);
            assert_eq!(home.files("out/contestants").len(), 4);
        }
        assert_eq!(home.read("out/kept/1/standings.csv"), stored["standings.csv"]);
        assert!(!home.path("out/kept/2").exists());
    }
}

#[test]
fn a_regrade_keeps_what_the_teacher_has_changed() {
    let home = small_class(&[("Ann/2048.py", "solve 2048"), ("Bob/2048.py", "solve 2048")]);
    home.run(&contest("--tests tests --scale 12")).exits(0);
    home.run(&contest("--scale 12")).exits(0);
    assert!(!home.path("out/kept").exists());

    let page = home.link("Bob");
    for name in ["standings.csv", &page, "tests/bubble/1.ans"] {
        home.write(&format!("out/{name}"), "3 ");
    }
    fs::remove_dir_all(home.path("class/Bob")).unwrap();
    let copy = std::path::Path::new("out").join("kept").join("1").join("standings.csv");
    let note = format!("your copy is kept as {}", copy.display());
    home.run(&contest("--scale 12")).exits(0).says(&note).says("Bob is no longer");
    assert_has(&home.read("out/index.html"), &[&note]);

    let marks = home.read("out/marks.csv");
    home.run(&contest("--tests tests")).exits(0).says("there is no new");
    assert!(!home.path("out/marks.csv").exists());
    let edited = [format!("1/{page}"), "1/standings.csv".into(), "2/tests/bubble/1.ans".into()];
    let expected =
        edited.map(|name| (name, "3 ".into())).into_iter().chain([("2/marks.csv".into(), marks)]);
    assert_eq!(home.files("out/kept"), expected.collect());
}

#[test]
fn a_state_that_cannot_be_read_is_not_replaced() {
    let home = small_class(&[("Ann/2048.py", "solve 2048")]);
    home.run(&contest("--tests tests")).exits(0);
    let (state, link) = (home.read("out/.contest-state.json"), home.link("Ann"));
    for (text, complaint) in
        [(&*state.replace("\"format\": 1", "\"format\": 2"), "a later release"), ("{", "delete it")]
    {
        let before = home.write("out/.contest-state.json", text).files("out");
        home.run(&contest("")).exits(1).says(complaint);
        assert_eq!(home.files("out"), before);
    }
    fs::remove_file(home.path("out/.contest-state.json")).unwrap();
    home.run(&contest("")).exits(0).says("No score has changed");
    assert_eq!(home.link("Ann"), link);
}

#[test]
fn a_regrade_tells_what_changed() {
    let sources = [("=Ann;/bubble.py", "print 3"), ("Bob/bubble.py", "print 3"), ("Eve/a.txt", "")];
    let home = small_class(&sources);
    home.write("tests/bubble/3.in", crate::ONE);
    let first =
        home.run(&contest("--tests tests --delimiter ; --decimal-comma --file-io")).exits(0);
    assert!(!first.err.contains("last") && !home.read("out/index.html").contains("last"));

    fs::rename(home.path("class/Eve"), home.path("class/Joe")).unwrap();
    home.write("class/Bob/bubble.py", "solve bubble");
    let second = home.run(&contest("--delimiter tab --memory-limit 300")).exits(0);
    for text in [&second.err, &home.read("out/index.html")] {
        let changes = [
            "Bob, bubble: the score was 33.33 WA, and is now 100 AC",
            "Joe was not in",
            "Eve is no longer",
            "300 MB, but it was 256 MB",
            "--file-io is off",
        ];
        assert_has(text, &changes);
        assert!(
            !text.contains("Ann;, bubble")
                && !text.contains("Ann; is")
                && !text.contains("time limit is")
        );
    }
    let third = home.run(&contest("--memory-limit 300")).exits(0).says("No score has changed");
    assert!(!third.err.contains("last time"));
    assert_has(&home.page("Bob"), &[concat!("query ", env!("CARGO_PKG_VERSION"), " on 20")]);
}

#[test]
fn a_page_keeps_its_name_when_its_folder_is_read_in_another_way() {
    let home = small_class(&[("Red 9A/2048.py", "solve 2048")]);
    home.run(&contest("--tests tests")).exits(0);
    let link = home.link("Red 9A");
    for _ in 0..2 {
        home.run(&contest("--names '{name} 9A'")).exits(0);
        assert_eq!(home.link("Red"), link);
    }
    for roster in ["name\nRed", "name,also\nRed,r1"] {
        home.write("9A.csv", roster)
            .run(&contest("--roster 9A.csv"))
            .exits(0)
            .says("No score has changed");
        assert_eq!(home.link("Red"), link);
    }
}

#[test]
fn results_may_go_into_the_class_or_the_current_folder() {
    for out in ["class", "class/results", "class/Ann", "."] {
        let home = small_class(&[("Ann/2048.py", "solve 2048")]);
        fs::rename(home.path("tests"), home.path("mine")).unwrap();
        let args = contest("--tests mine").replace("--out out", &format!("--out {out}"));
        for _ in 0..2 {
            assert!(!home.run(&args).exits(0).err.contains("not graded"), "{out}");
            let standings = home.read(&format!("{out}/standings.csv"));
            assert_eq!(Vec::from_iter(standings.lines().skip(1)), ["1,Ann,100,0,NS,,100,AC,"]);
        }
    }
}

#[test]
#[cfg(windows)]
fn a_sheet_that_a_spreadsheet_holds_is_named() {
    use std::os::windows::fs::OpenOptionsExt;

    let home = small_class(&[("Ann/2048.py", "solve 2048")]);
    home.run(&contest("--tests tests")).exits(0);
    let before = home.files("out");
    let only_reading = 1;
    let _held = fs::File::options()
        .read(true)
        .share_mode(only_reading)
        .open(home.path("out/runs.csv"))
        .unwrap();
    home.run(&contest("")).exits(1).says("runs.csv").says("close it");
    assert_eq!(home.files("out"), before);
}
