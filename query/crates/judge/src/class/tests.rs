use std::fs;

use bubble_coach::Problem;
use bubble_text::shown;

use super::*;

const UUID: &str = "0f8fad5b-d9cb-469f-a165-70867728950e";

/// A file holds what follows its `=`, if anything does.
fn class_of(files: &[&str]) -> tempfile::TempDir {
    let class = tempfile::tempdir().unwrap();
    for file in files {
        let (name, text) = file.split_once('=').unwrap_or((file, "print(0)"));
        let path = class.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    class
}

fn only_2048() -> Problems {
    Problems { only: Some(Problem::G2048), aliases: Vec::new() }
}

fn scan(class: &Path, problems: &Problems, pattern: Option<&Pattern>) -> Result<Class> {
    Class::scan(
        class,
        &Languages::default(),
        problems,
        pattern,
        &OwnFolders { results: &class.join("out"), tests: None },
    )
}

/// Each contestant with their files, as in `Red: 2048.py tiles.py; Blue: main.py`, or the refusal.
fn read(pattern: Option<&str>, files: &[&str]) -> String {
    let (folder, problems) = (class_of(files), only_2048());
    let pattern = pattern.map(|pattern| pattern.parse().unwrap());
    let class = match scan(folder.path(), &problems, pattern.as_ref()) {
        Ok(class) => class,
        Err(error) => return error.to_string(),
    };
    let own = OwnFolders { results: "none".as_ref(), tests: None };
    let download =
        Download::read(folder.path(), &Languages::default(), &problems, pattern.as_ref(), &own)
            .unwrap();
    let line = |(upload, contestant): (&Upload, &Contestant)| {
        let files = Contents::of(upload, &download, &Languages::default(), &problems).files;
        let names = files.iter().map(|file| shown(&file.name).replace('\\', "/"));
        format!("{}: {}", contestant.name, Vec::from_iter(names).join(" "))
    };
    Vec::from_iter(download.uploads.iter().zip(&class.contestants).map(line)).join("; ")
}

#[test]
fn each_scheme_tells_the_owner_and_the_file() {
    for (name, expected) in [
        ("Ann_Lee_11_assignsubmission_file_my_2048.py", "Ann_Lee: my_2048.py"),
        ("Default group_assignsubmission_file_2048.py", "Default group: 2048.py"),
        ("Default group_assignsubmission_file/2048.py", "Default group: 2048.py"),
        ("Red_11_assignsubmission_file_work/2048.py", "Red: work/2048.py"),
        ("red_LATE_11_57_2048.py", "red: 2048.py"),
        ("red_11_57_2048_2_final.py", "red: 2048_2_final.py"),
        ("late_11_57_a.c", "late: a.c"),
        ("red_11_58_tiles-1.py", "red: tiles.py"),
        (&format!("red_11_58_tiles-{UUID}.py"), "red: tiles.py"),
        ("red_11_58_game-2048.py", "red: game-2048.py"),
        ("LATE_anon_Zk9pw_5702_2048-2.py", "anon_Zk9pw: 2048.py"),
        ("anon_Zk9pw_5702_1_2_a.py", "anon_Zk9pw: 1_2_a.py"),
        ("Lab 3 - Scores_red_attempt_2024-03-05-10-11-12_2048.py", "red: 2048.py"),
        ("Lab_ann_lee_attempt_2024-03-05-10-11-12_my_2048.py", "ann_lee: my_2048.py"),
        ("111-900 - Red - Mar 5, 2024 1011 AM/2048.py", "Red: Mar 5, 2024 1011 AM/2048.py"),
        ("all/111-900 - A - B - Mar 5, 2024 247 PM - x - y.py", "A - B: x - y.py"),
        ("Red - 2048.py", "Red: 2048.py"),
        ("Red - 2048 - Copy.py", "Red: 2048 - Copy.py"),
        ("9A - 17 - 2048.c", "9A - 17: 2048.c"),
        ("2048 - Red J. Lee.py", "Red J. Lee: 2048.py"),
        ("tiles 2048 - Red.py", "Red: tiles 2048.py"),
        ("Lab 3 - 2048 - Red.py", "Red: Lab 3 - 2048.py"),
        ("Red J. Lee.py", "Red J. Lee: Red J. Lee.py"),
        ("9-1 - 9A - Red/2048.py", "9-1 - 9A - Red: 2048.py"),
    ] {
        assert_eq!(read(None, &[name]), expected);
    }
    assert!(read(None, &["2048.py", "main.py", "notes.txt"]).contains("no contestants"));
    assert_eq!(read(None, &["Red.py", "Blue/2048.py"]), "Blue: 2048.py");
}

#[test]
fn people_stay_apart_and_their_files_together() {
    for (files, expected) in [
        (&["main - Red.py", "main - Blue.py"][..], "Blue: main.py; Red: main.py"),
        (&["Red - main.py", "Red - tiles.py"], "Red: main.py tiles.py"),
        (&["Red - play.py=import tiles", "red - tiles.py"], "Red: play.py tiles.py"),
        (&["2048 - Red.py", "tiles - Red.py"], "Red: 2048.py tiles.py"),
        (
            &["2048 - A.py", "main - B.py", "x - C.py", "x - D.py"],
            "A: 2048.py; B: main.py; C: x.py; D: x.py",
        ),
        (&["anon_Zk9pw_1_a.py", "anon_zK9pw_2_a.py"], "anon_Zk9pw: a.py; anon_zK9pw: a.py"),
        (&["red_11_57_a.py", "red_11_58_b.py", "sue_12_59_a.py"], "red: a.py b.py; sue: a.py"),
        (
            &["L_3_ann_lee_attempt_2024-03-05_a.py", "L_3_bob_lee_attempt_2024-03-05_a.py"],
            "ann_lee: a.py; bob_lee: a.py",
        ),
        (
            &[
                "1-9 - Red - 5 3 2024/a.py",
                "1-9 - Red - 6 3 2024/a.py",
                "2-9 - Red - 5 3 2024/a.py",
            ],
            "Red (1): 5 3 2024/a.py 6 3 2024/a.py; Red (2): 5 3 2024/a.py",
        ),
        (
            &["Red.py", "Red.cpp", "Blue.cs", "__pycache__/a.pyc"],
            "Blue: Blue.cs; Red: Red.cpp Red.py",
        ),
    ] {
        assert_eq!(read(None, files), expected);
    }
}

#[test]
fn a_guess_that_would_join_people_is_refused() {
    for files in [
        &["tiles - Red.py", "tiles - Blue.py"][..],
        &["tiles - Max.py", "tiles - Ann.py=print(Max)"],
        &["x - A.java=class Main { void main", "x - B.java=class Main { void main"],
        &["9A - Red 2048.py", "9A - Blue 2048.py"],
        &["tiles - 1001.py", "tiles - 1002.py"],
        &["homework_2025_03_red_2048.py", "homework_2025_03_blue_bubble.py"],
        &["upload_20250305_101112_red.py", "upload_20250305_101500_blue.py"],
        &["9A_3_01_2048.py", "9A_3_02_2048.py"],
        &["upload_3_17_2048.py", "upload_3_18_2048.py"],
        &["9A_12_1_red.py", "9A_12_2_blue.py", "9B_13_1_green.py"],
        &["tiles - Red.py", "tiles - Blue.py", "tiles - solution.py"],
        &["9A - 2048_17.py", "9A - 2048_18.py"],
        &["Red 2048 - final.py", "Blue 2048 - final.py"],
    ] {
        let refusal = read(None, files);
        assert!(
            refusal.contains("--names") && refusal.contains(files[0].split('=').next().unwrap()),
            "{refusal}"
        );
    }
    for files in [["ann_lee_x.py", "ann_kim_y.py"], ["ann_lee_x/a.py", "ann_kim_x/a.py"]] {
        assert!(read(Some("{name}_{file}"), &files).contains("several people's"));
    }
}

#[test]
fn a_teachers_pattern_comes_first() {
    for (pattern, files, expected) in [
        (
            "homework_*_*_{name}_{file}",
            &["homework_2025_03_ann_lee_2048.py", "homework_2025_03_ann_my_2048.py", "Red/a.py"][..],
            "Red: a.py; ann: my_2048.py; ann_lee: 2048.py",
        ),
        ("{file} - {name}", &["x - J. Lee.py", "x - Red.c"], "J. Lee: x.py; Red: x.c"),
        ("{name} - {file}", &["Red - a.py", "Red - b.py"], "Red: a.py b.py"),
        ("{file}+{name}.py", &["x+Red.py"], "Red: x.py"),
        ("{name} (*)", &["Red (1)/a.py", "Red (2)/a.py"], "Red: Red (1)/a.py Red (2)/a.py"),
    ] {
        assert_eq!(read(Some(pattern), files), expected);
    }
    // On Windows, no name ends in a dot.
    #[cfg(unix)]
    assert_eq!(read(Some("{name}+{file}"), &["Red+../a.py"]), "Red: a.py");
    assert!(read(Some("x_{name}"), &["Red/a.py"]).contains("--names fits no name"));
    for bad in ["{file}", "{name}{file}", "{name}_{nmae}", "{name}/*", "{name}_{name}"] {
        assert!(bad.parse::<Pattern>().is_err(), "{bad}");
    }
    assert!(pattern::matches(&("*_".repeat(30) + "{name}!"), &"_".repeat(100)).is_empty());
}

#[test]
fn attempts_with_the_same_names_are_all_kept() {
    for (files, expected) in [
        (
            &["r_1_5_2048.py", "r_1_6_tiles.py", "r_1_7_bubble.py", "r_1_8_2048-1.py"][..],
            "r: 2048.py bubble.py tiles.py 1/2048.py 1/tiles.py",
        ),
        (
            &["r_1_5_2048.py", "r_1_6_tiles.py", "r_1_7_tiles-1.py"],
            "r: 2048.py tiles.py 1/2048.py 1/tiles.py",
        ),
        (&["r_1_5_2048.c=#include \"t-1.h\"", "r_1_6_t-1.h"], "r: 2048.c t-1.h"),
        (&["Red/2048.py", "Red - 2048.py"], "Red: 2048.py (2)/2048.py"),
        (
            &["L_r_attempt_2024-03-05_a.py", "L_r_attempt_2024-03-06_a.py"],
            "r: 2024-03-05/a.py 2024-03-06/a.py",
        ),
    ] {
        assert_eq!(read(None, files), expected);
    }
}

#[test]
fn only_what_looks_like_a_class_gets_a_warning() {
    for (files, warns) in [
        (["9A/Student 1/2048.py", "9A/Student 2/2048.py"], true),
        (["9A/Red.py", "9A/Blue.py"], true),
        (["Red/Version 1/2048.py", "Red/Version 2/2048.py"], false),
        (["Red/Спроба 1/a.py", "Red/old/a.py"], false),
        (["Red/app/play.py=from util import tiles", "Red/util/tiles.py"], false),
        (["Red/main.c", "Red/tiles.c"], false),
    ] {
        let class = scan(class_of(&files).path(), &only_2048(), None).unwrap();
        assert_eq!(!class.warnings.is_empty(), warns, "{files:?}");
    }
}

#[test]
fn advice_fits_the_file_and_its_reader() {
    let problems = Problems { only: None, aliases: vec![(Problem::Bubble, "A".into())] };
    for (file, expected) in [
        ("2048.cs", "C#"),
        ("2048.exe", "compiled"),
        ("2048=\x7fELF\0", "not a source"),
        ("2048.py.docx", "not a source"),
        ("notes.txt", "not a source"),
        ("2048.ipynb", "notebook"),
        ("2048.zip", "hand in"),
        ("2048.py.txt", "rename it to 2048.py"),
        ("2048.txt", "rename it to end in"),
        ("main.py", "rename it to A.py or 2048.py"),
    ] {
        let class = scan(class_of(&[&format!("Red/{file}")]).path(), &problems, None).unwrap();
        let why = class.contestants[0].files[0].0.why.for_student.english();
        assert!(why.contains(expected) && !why.contains("grade again"), "{file}: {why}");
        assert_eq!(why.contains("rename"), expected.contains("rename"), "{file}: {why}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_an_old_encoding_show_in_their_letters_and_keep_their_identity() {
    use std::os::unix::ffi::OsStrExt;

    let folder = class_of(&[]);
    let names = ["Иванов Пётр", "Сидорова Мария", "Ян"];
    for name in names {
        let path = format!("{name}/отчёт.docx");
        let bytes = encoding_rs::WINDOWS_1251.encode(&path).0;
        let path = folder.path().join(std::ffi::OsStr::from_bytes(&bytes));
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
    let class = scan(folder.path(), &only_2048(), None).unwrap();
    assert_eq!(Vec::from_iter(class.contestants.iter().map(|one| &one.name)), names);
    assert_eq!(class.contestants[2].identity, r"\xdf\xed");
    assert!(
        class.contestants[2].files.iter().any(|(file, _)| file.path.ends_with("Ян/отчёт.docx"))
    );
}
