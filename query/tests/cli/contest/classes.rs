//! Classes in the shapes in which they are downloaded.

use super::{assert_has, contest, small_class};
use crate::{Home, Outcome, rows};

/// A class in which each of these files solves 2048.
fn class_of(files: &[&str]) -> Home {
    small_class(&Vec::from_iter(files.iter().map(|&file| (file, "solve 2048"))))
}

/// Grades the class, and expects these names and verdicts.
#[track_caller]
fn assert_grades(home: &Home, expected: &[&str]) -> Outcome {
    let graded = home.run(&contest("--tests tests --problem 2048")).exits(0);
    let standings = rows(&home.read("out/standings.csv"));
    assert_eq!(
        Vec::from_iter(standings.iter().map(|row| format!("{} {}", row[1], row[7]))),
        expected
    );
    graded
}

#[test]
fn moodles_folders_are_unwrapped_and_joined() {
    let home = class_of(&[
        "export/9A/Red_11_assignsubmission_file_/2048.py",
        "export/9A/Red_11_assignsubmission_onlinetext_/onlinetext.html",
        "export/9A/Blue_12_assignsubmission_file/2048.py",
        "export/9A/Blue_13_assignsubmission_onlinetext_/onlinetext.html",
        "__MACOSX/export/._9A",
        "export.rar",
    ]);
    let graded =
        assert_grades(&home, &["Blue (12) AC", "Red AC", "Blue (13) NS"]).says("unpack it");
    assert!(!graded.err.contains("warning"));
}

#[test]
fn bare_files_go_to_those_whom_they_name() {
    let home = class_of(&[
        "Red_11_assignsubmission_file_2048.py",
        "Red_11_assignsubmission_file_notes.txt",
        "Blue - 2048.py",
        "green_LATE_12_57_2048.py",
        "green_12_58_bubble.py",
        "Pink_13_assignsubmission_file_work.7z",
        "2048 - rules.pdf",
    ]);
    assert_grades(&home, &["Blue AC", "Red AC", "green AC", "Pink NS"])
        .says("does not say whose it is");
    assert_has(&home.page("Pink"), &["work.7z", "send a zip"]);
}

#[test]
fn a_folder_for_each_problem_stops_the_contest() {
    let home = class_of(&["2048/Red.py", "2048/Blue.py", "bubble/Red.py"]);
    home.run(&contest("")).exits(1).prints("").says("the contestant 2048").says("--roster");
    assert!(!home.path("out").exists());
}

#[test]
fn a_folder_for_late_work_gets_a_notice() {
    let home = class_of(&["late/Red/2048.py", "late/Blue/2048.py", "Green/2048.py"]);
    let notice =
        "late has programs in several folders; if they are several people's, grade with --roster";
    assert_grades(&home, &["Green AC", "late AC"]).says(notice);
    assert_has(&home.read("out/index.html"), &[notice]);
}

#[test]
fn an_archive_that_cannot_be_unpacked_is_no_class() {
    let home = class_of(&["9A.zip", "9A.rar"]);
    home.run(&contest(""))
        .exits(1)
        .says("9A.zip: it cannot be unpacked")
        .says("9A.rar: it is an archive, but no zip file");
    home.run("contest class/9A.zip --out out").exits(1).says("it cannot be unpacked");
    home.run("contest class/9A.rar --out out").exits(1).says("or a zip file");
}

#[test]
fn old_results_cost_no_student_their_mark() {
    let home = class_of(&["Red/2048.py"]);
    home.run(&contest("--tests tests")).exits(0);
    for (name, text) in home.files("out") {
        home.write(&format!("class/Red/{name}"), &text)
            .write(&format!("class/last year/{name}"), &text);
    }
    assert_grades(&home, &["Red AC"]);
}

#[test]
#[cfg(unix)]
fn links_are_listed_and_not_followed() {
    let home = class_of(&["Red/2048.py", "Blue/notes.txt"]);
    std::os::unix::fs::symlink("Red", home.path("class/Copy")).unwrap();
    std::os::unix::fs::symlink("../Red", home.path("class/Blue/2048")).unwrap();
    assert_grades(&home, &["Red AC", "Blue NS"])
        .says("Copy: it is a link")
        .says("2048: it is a link");
}

#[test]
#[cfg(target_os = "linux")]
fn an_unreadable_file_costs_only_its_owner() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;

    let home = class_of(&["Red/2048.py", "Blue/2048.py", "Green/2048.py"]);
    let set_modes = |mode| {
        for name in ["class/Blue/2048.py", "class/Green"] {
            set_permissions(home.path(name), Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(0);
    let mut command = home.command(&contest("--tests tests"));
    // Root reads anything, until it gives up CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH.
    // SAFETY: `prctl` may be called after a fork.
    unsafe {
        command.pre_exec(|| {
            for capability in [1, 2] {
                libc::prctl(libc::PR_CAPBSET_DROP, capability, 0, 0, 0);
            }
            Ok(())
        })
    };
    let graded = Outcome::of(command, b"");
    set_modes(0o700);
    graded.exits(0).says("2048.py: it cannot be read").says("Green: it cannot be read");
    assert_eq!(
        home.standings(),
        ["1|Red|100|0|NS||100|AC|", "2|Blue|0|0|NS||0|NS|", "2|Green|0|0|NS||0|NS|"]
    );
}

#[test]
fn a_pattern_settles_what_is_refused_as_a_guess() {
    let home = class_of(&["homework_2025_03_red_2048.py", "homework_2025_03_blue_2048.py"]);
    home.run(&contest("--tests tests")).exits(1).says("the contestant homework").says("--names");
    assert!(!home.path("out").exists());
    home.run(&contest("--tests tests --names homework_*_*_{name}_{file}")).exits(0);
    assert_eq!(home.standings(), ["1|blue|100|0|NS||100|AC|", "1|red|100|0|NS||100|AC|"]);
    assert_has(
        &home.read("out/index.html"),
        &["homework_*_*_{name}_{file}", "homework_2025_03_blue_2048.py belongs to blue"],
    );
    home.run(&contest("--names {file}")).exits(2).says("give {name} once");
}

#[test]
fn the_index_alone_tells_who_has_the_same_sources() {
    let home = small_class(&[
        ("Red/2048.py", "print 5\n"),
        ("Blue/my 2048.py", "print 5\r\n\n"),
        ("Green/2048.py", "print 6"),
        ("Pink/2048.py", ""),
        ("Grey/2048.py", "\n"),
    ]);
    home.run(&contest("--tests tests")).exits(0);
    let index = home.read("out/index.html");
    assert_has(&index, &["the same but for white space: Blue, Red."]);
    assert_eq!(index.matches("white space").count(), 1);
    assert!(!home.page("Red").contains("Blue"));
}

#[test]
fn the_index_explains_the_diagnoses_that_it_shows() {
    let home = small_class(&[("Red/bubble.py", "print 5")]);
    home.run(&contest("--tests tests")).exits(0);
    assert_has(&home.read("out/index.html"), &["<b>constant</b>: ", "the same"]);
}

#[test]
fn lists_of_files_have_a_limit_and_advice_uses_the_teachers_names() {
    let home = class_of(&["Red/work.rar"]);
    for number in 0..30 {
        home.write(&format!("class/Red/art/{number}.png"), "");
    }
    home.run(&contest("--tests tests --name bubble=A")).exits(0).says("not graded: 11 more");
    for page in [home.read("out/index.html"), home.page("Red")] {
        assert_has(&page, &["work.rar", "11 more files were not graded"]);
        assert_eq!(page.matches(".png").count(), 19);
    }
    assert_has(&home.page("Red"), &["such as A.cpp or A.py"]);
    assert!(!home.page("Red").contains("grade again"));
}
