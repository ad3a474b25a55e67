//! From a download and the register to `marks.csv`.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{assert_has, contest, small_class};
use crate::rows;

const ROSTER: &str = "\u{FEFF}9-А, інформатика;;;\r\n;;;\r\n№;name;also;oral\r\n\
    1;Синій Іван;ivan@example.org;7\r\n2;Зелена Віра;;=1+1\r\n\r\n3;Red;204817;\"ill; -2\"\r\n\
    4;Red;204818;-0,5\r\n;;;4\r\n";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_and_a_register_become_marks() {
    let home = small_class(&[]);
    let download = zipped(&[
        ("9А/2048/СИНІЙ_ІВАН(1).py", b"solve 2048"),
        ("9А/late/ivan@example.org.zip", &zipped(&[("bubble.py", b"print 3")])),
        ("9А/Віра/task2.py", b"solve bubble"),
        ("9А/Віра/task3.py", b"print 7"),
        ("9А/Red 204817/2048_204817.py", b"solve 2048"),
    ]);
    home.write("9A.zip", download).write("9A.csv", ROSTER);
    let args = contest("--tests tests --roster 9A.csv --scale 10").replacen("class", "9A.zip", 1);
    let graded = home.run(&args).exits(0).prints_among_others("marks.csv");
    assert_eq!(
        home.read("out/marks.csv"),
        "\u{FEFF}№,name,also,oral,bubble_score,2048_score,total,mark\n\
         1,Синій Іван,ivan@example.org,7,50,100,150,8\n\
         2,Зелена Віра,,'=1+1,100,0,100,5\n\
         3,Red,204817,ill;' -2,0,100,100,5\n\
         4,Red,204818,\"-0,5\",0,0,0,0\n\
         ,,,4,,,,\n"
    );
    let index = home.read("out/index.html");
    for text in [&graded.err, &index] {
        assert_has(
            text,
            &[
                "counts as the work of Зелена Віра, by one word",
                "does not pass the samples",
                "is graded for bubble",
            ],
        );
    }
    graded.says("handed in nothing: Red (204818)");
    assert_has(&index, &["Who handed in nothing</h2><ul><li><bdi>Red (204818)</bdi></li></ul>"]);
    assert!(
        !home.link("Red (204818)").contains("204818")
            && !home.page("Red (204818)").contains("204818")
    );
    assert_has(&home.page("Red (204818)"), &["<title>Red</title>", "NS"]);
}

#[test]
fn a_strangers_source_stops_the_contest() {
    let home =
        small_class(&[("Red/2048.py", "solve 2048"), ("Grey/2048.py", ""), ("notes.txt", "")]);
    home.write("class/9A.csv", "name\nRed\nBlue\n");
    let args = contest("--tests tests --roster class/9A.csv");
    let path = std::path::Path::new("class").join("Grey").join("2048.py");
    home.run(&args).exits(1).prints("").says(&format!("{}: its path names nobody", path.display()));
    assert!(!home.path("out").exists());

    home.write("class/9A.csv", "name,also\nRed,\nBlue,grey\n");
    assert!(!home.run(&args).exits(0).says("notes.txt").err.contains("9A.csv"));
}

#[test]
fn without_a_roster_a_scale_lists_the_contestants_by_name() {
    let home = small_class(&[("Red/bubble.py", "solve bubble"), ("Blue/bubble.py", "print 3")]);
    home.run(&contest("--tests tests --problem bubble --scale 5 --delimiter ;")).exits(0);
    assert_eq!(
        home.read("out/marks.csv"),
        "\u{FEFF}name;bubble_score;total;mark\nBlue;50;50;3\nRed;100;100;5\n"
    );
    home.run(&contest("--scale 0")).exits(2);
}

#[test]
fn work_on_another_assignment_gets_no_wrong_answer() {
    for assignment in ["2048", "Homework 5"] {
        let ours = |student: &str| format!("{student}/{assignment}/Version 1/main.py");
        let home = small_class(&[
            (&ours("Red"), "solve 2048"),
            (&ours("Blue"), "print 1"),
            ("Blue/Loops/Version 1/main.py", "print 0"),
            ("Green/Bubble sort/Version 1/main.py", "print 0"),
            ("Pink/Misplaced/Version 1/main.py", "solve 2048"),
        ]);
        let graded = home.run(&contest("--tests tests --problem 2048")).exits(0);
        for text in [&graded.err, &home.read("out/index.html")] {
            assert_has(text, &["other assignments, which are not graded: Bubble sort, Loops"]);
        }
        let runs = rows(&home.read("out/runs.csv"));
        let runs = Vec::from_iter(runs.iter().map(|row| format!("{} {}", row[0], row[3])));
        assert_eq!(runs, ["Blue WA", "Pink AC", "Red AC"]);
        assert_has(&home.page("Green"), &["for another assignment, Bubble sort"]);
    }
}

#[test]
fn a_projects_folder_is_no_other_assignment() {
    let home = small_class(&[
        ("Red/2048/main.py", "solve 2048"),
        ("Blue/src/main.py", "print 1"),
        ("Green/old/main.py", "print 1"),
        ("Green/new/main.py", "solve 2048"),
    ]);
    let graded = home.run(&contest("--tests tests --problem 2048")).exits(0).says("Blue: 2048 WA");
    assert!(!graded.err.contains("assignment"));
}

#[test]
fn late_and_faulty_work_is_no_other_assignment() {
    let home = small_class(&[
        ("2048/Red.py", "print 1"),
        ("late/Red.py", "print Enter:\nsolve 2048"),
        ("late/Blue.py", "print 1"),
        ("Green/2048/main.py", "print 1"),
        ("Green/final/main.py", "exit 1"),
    ]);
    home.write("9A.csv", "name\nRed\nBlue\nGreen\n");
    let args = contest("--tests tests --problem 2048 --roster 9A.csv");
    assert!(!home.run(&args).exits(0).says("Blue: 2048 WA").err.contains("assignment"));
}

#[test]
fn no_title_stands_twice_in_the_marks() {
    let home = small_class(&[("Red/2048.py", "solve 2048")]);
    home.write("9A.csv", "name,mark,total\nRed,9,1\n");
    for (roster, scale) in [("9A.csv", 12), ("out/marks.csv", 5)] {
        let args = format!("--tests tests --problem 2048 --roster {roster} --scale {scale}");
        home.run(&contest(&args)).exits(0);
        assert_eq!(
            home.read("out/marks.csv"),
            format!(
                "\u{FEFF}name,mark (roster),total (roster),2048_score,total,mark\nRed,9,1,100,100,{scale}\n"
            )
        );
    }
}
