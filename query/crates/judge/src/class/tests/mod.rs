mod law;
mod roster;
mod zips;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};

use bubble_coach::Problem;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const UUID: &str = "0f8fad5b-d9cb-469f-a165-70867728950e";

/// A file holds what follows its `=`, if anything does. A folder such as `a.zip` is a zip file.
fn class_of(files: &[impl AsRef<str>]) -> tempfile::TempDir {
    let class = tempfile::tempdir().unwrap();
    let files = files
        .iter()
        .map(|file| file.as_ref().split_once('=').unwrap_or((file.as_ref(), "print(0)")));
    for (name, contents) in with_zips_packed(files.collect()) {
        let path = class.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    class
}

fn with_zips_packed(files: Vec<(&str, &str)>) -> Vec<(String, Vec<u8>)> {
    let (mut packed, mut zips) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (name, text) in files {
        match name.split_once(".zip/") {
            Some((zip, inner)) => zips.entry(format!("{zip}.zip")).or_default().push((inner, text)),
            None => packed.push((name.into(), text.into())),
        }
    }
    packed.extend(zips.into_iter().map(|(name, inner)| (name, zipped(with_zips_packed(inner)))));
    packed
}

fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, contents) in files {
        zip.start_file(name, stored).unwrap();
        zip.write_all(&contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn only_2048() -> Problems {
    Problems { only: Some(Problem::G2048), aliases: Vec::new() }
}

fn scan(class: &Path, problems: &Problems, hints: &Hints) -> Result<Class> {
    Class::scan(class, &Languages::default(), problems, hints)
}

fn read(pattern: Option<&str>, files: &[&str]) -> String {
    let pattern = pattern.map(|pattern| pattern.parse().unwrap());
    read_by(&Hints { pattern: pattern.as_ref(), ..Hints::default() }, files)
}

/// Each contestant with the files that a compiler gets, as in `Red: 2048.py tiles.py; Blue: main.py`,
/// or the refusal.
fn read_by(hints: &Hints, files: &[&str]) -> String {
    let class = match scan(class_of(files).path(), &only_2048(), hints) {
        Ok(class) => class,
        Err(error) => return error.to_string(),
    };
    let line = |contestant: &Contestant| {
        let files = contestant.programs.iter().take(1).flat_map(|one| &one.submission.folder.files);
        let mut names = Vec::from_iter(files.map(|file| file.name.replace('\\', "/")));
        names.sort_by_key(|name| (name.matches('/').count(), name.clone()));
        format!("{}: {}", contestant.name, names.join(" "))
    };
    Vec::from_iter(class.contestants.iter().filter(|one| one.has_handed_in()).map(line)).join("; ")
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
        ("Red - 2048 (1).py", "Red: 2048 (1).py"),
        ("Red - 2048/a.py", "Red: 2048/a.py"),
        ("9A - 17 - 2048.c", "9A - 17: 2048.c"),
        ("2048 - Red J. Lee.py", "Red J. Lee: 2048.py"),
        ("Red J. Lee.py", "Red J. Lee: Red J. Lee.py"),
        ("9-1 - 9A - Red/2048.py", "9-1 - 9A - Red: 2048.py"),
    ] {
        assert_eq!(read(None, &[name]), expected);
    }
    assert!(read(None, &["notes.txt"]).contains("no contestant's work"));
}

#[test]
fn people_stay_apart_and_their_files_together() {
    for (files, expected) in [
        (&["2048 - Red.py", "tiles - Red.py"][..], "Red: 2048.py tiles.py"),
        (&["Red - 2048.py", "red - tiles.py"], "Red: 2048.py tiles.py"),
        (&["O'Red/a.py", "o’red - b.py"], "O'Red: a.py b.py"),
        (&["Ann/a.py", "Ann Lee/a.py"], "Ann: a.py; Ann Lee: a.py"),
        (
            &["Red/2048.py", "Red/2048 - Copy.py", "Red/2048 - old.py"],
            "Red: 2048 - Copy.py 2048 - old.py 2048.py",
        ),
        (&["pc1/a.py", "pc1/b.py", "pc2/a.py", "pc2/b.py"], "pc1: a.py b.py; pc2: a.py b.py"),
        (&["Red/main.py", "Red/a draft.py", "Red/z.py"], "Red: a draft.py main.py z.py"),
        (
            &[
                "Red/Main.py=print('Main')",
                "Red/Scan.py=print('Scan')",
                "Red/Hello.py=print('Hello')",
            ],
            "Red: Hello.py Main.py Scan.py",
        ),
        (&["Red/2048/a.py", "Red/bubble/a.py"], "Red: 2048/a.py bubble/a.py"),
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
        (&["Red.py", "Red.cpp", "Blue.kt", "__pycache__/a.pyc"], "Blue: ; Red: Red.cpp Red.py"),
    ] {
        assert_eq!(read(None, files), expected);
    }
}

#[test]
fn a_guess_that_would_join_or_split_people_is_refused() {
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
        &["2048 - 9A.py", "Ann - 9A.py", "Bob 2048 - 9A.py", "Joe - 9A.py"],
        &["Red.py", "Blue/2048.py"],
        &["2048.py", "Red.py"],
        &["Red_2048/a.py", "Blue/a.py"],
        &["Red.py", "Red(1).py"],
        &["Copy of Red.py", "Red.py"],
        &["Red - копія/a.py", "Red/a.py"],
        &["Ann Lee/a.py", "lee_ann/a.py"],
        &["Şagird/a.py", "Sagird/a.py"],
        &["Red - 2048.py", "Red_11_assignsubmission_file_/a.py"],
        &["9A/Red/2048.py", "9A/Blue/2048.py"],
        &["9A/Red.py", "9A/Blue.py", "9A/Green.py"],
        &["Task 1/Red.py", "Task 1/Blue.py", "Task 2/Red.py", "Task 2/Blue.py"],
        &["1/red/a.py", "1/blue/a.py", "2/red/a.py", "2/blue/a.py", "2/green/a.py"],
        &["late/Red - 2048.py", "Red - bubble.py"],
        &["Red 2048 - final.py", "Blue 2048 - final.py"],
    ] {
        let refusal = read(None, files);
        assert!(
            refusal.contains("--roster")
                && refusal.contains(files[0].split(['=', '/']).next().unwrap()),
            "{refusal}"
        );
    }
    for files in [["ann_lee_x.py", "ann_kim_y.py"], ["ann_lee_x/a.py", "ann_kim_y/a.py"]] {
        assert!(read(Some("{name}_{file}"), &files).contains("may be one"));
    }
}

#[test]
fn a_teachers_pattern_comes_first() {
    for (pattern, files, expected) in [
        (
            "homework_*_*_{name}_{file}",
            &["homework_2025_03_ann_lee_2048.py", "homework_2025_03_bob_2048_v2.py", "Red/a.py"][..],
            "Red: a.py; ann_lee: 2048.py; bob: 2048_v2.py",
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
fn what_may_be_a_folder_of_late_work_gets_a_notice() {
    for (files, expected) in [
        (["late/Red/2048.py", "late/Blue/2048.py"], "late has programs in several folders"),
        (["late/Red.py", "late/Blue.py"], "late has programs with different names"),
        (["late/Green/2048.py", "late/Green/a.txt"], "late has a program under the name green"),
        (["Red/bubble/main.py", "Red/2048/main.py"], ""),
        (["Red/app/play.py=from util import tiles", "Red/util/tiles.py"], ""),
        (["Red/task1.py", "Red/task2.py"], ""),
    ] {
        let folder = class_of(&[files[0], files[1], "Green/2048.py"]);
        let class = scan(folder.path(), &only_2048(), &Hints::default()).unwrap();
        let notices = String::from_iter(class.warnings.iter().map(Sentence::english));
        assert_eq!(notices.split(';').next(), Some(expected), "{files:?}");
    }
}

#[test]
fn advice_fits_the_file_and_its_reader() {
    let problems = Problems { only: None, aliases: vec![(Problem::Bubble, "A".into())] };
    for (file, expected) in [
        ("2048.kt", "Kotlin"),
        ("2048.exe", "compiled"),
        ("2048=\x7fELF\0", "not a source"),
        ("2048.py.docx", "not a source"),
        ("notes.txt", "not a source"),
        ("2048.ipynb", "notebook"),
        ("2048.rar", "send a zip"),
        ("2048.py.txt", "rename it to 2048.py"),
        ("2048.txt", "rename it to end in"),
        ("main.py", "rename it to A.py or 2048.py"),
    ] {
        let class =
            scan(class_of(&[&format!("Red/{file}")]).path(), &problems, &Hints::default()).unwrap();
        let why = class.contestants[0].unused([].into_iter())[0].why.for_student.english();
        assert!(why.contains(expected) && !why.contains("grade again"), "{file}: {why}");
        assert_eq!(why.contains("rename"), expected.contains("rename"), "{file}: {why}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_an_old_encoding_show_in_their_letters_and_keep_their_identity() {
    use std::os::unix::ffi::OsStrExt;

    let folder = class_of(&[""; 0]);
    let names = ["Иванов Пётр", "Сидорова Мария", "Ян"];
    for name in names {
        let path = format!("{name}/отчёт.docx");
        let bytes = encoding_rs::WINDOWS_1251.encode(&path).0;
        let path = folder.path().join(std::ffi::OsStr::from_bytes(&bytes));
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
    let class = scan(folder.path(), &only_2048(), &Hints::default()).unwrap();
    assert_eq!(Vec::from_iter(class.contestants.iter().map(|one| &one.name)), names);
    assert_eq!(class.contestants[2].identities[0], r"\xdf\xed");
    assert!(
        class.contestants[2]
            .unused([].into_iter())
            .iter()
            .any(|file| file.path.ends_with("Ян/отчёт.docx"))
    );
}
