use super::*;

const CLEAN: &str = "№,name,also,oral\n1,Синій Іван,ivan@example.org,7\n2,Зелена Віра,,\n";

fn read_roster(bytes: &[u8]) -> Result<Roster> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Roster::read(file.path())
}

/// Each student who has programs, with those, or the refusal.
fn read_with(roster: &str, files: &[&str]) -> String {
    let roster = Roster::parse(&format!("name;also\n{roster}")).unwrap();
    read_by(&Hints { roster: Some(&roster), ..Hints::default() }, files)
}

#[test]
fn a_roster_is_read_as_teachers_save_it() {
    let clean = read_roster(CLEAN.as_bytes()).unwrap();
    assert_eq!(clean.rows[1], (["2", "Зелена Віра", "", ""].map(String::from).into(), Some(1)));
    for delimiter in [",", ";", "\t"] {
        for title in ["", "9-А, 2025; \"IT\"\n\n", "sep=;\n", "Register,,,\n,,,\n"] {
            for end in ["\n", "\r\n", "\r", "\n,,,\n\n"] {
                let text = format!("{title}{}", CLEAN.replace('\n', end)).replace(',', delimiter);
                let utf16 = Vec::from_iter(
                    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes),
                );
                let old = encoding_rs::WINDOWS_1251.encode(&text).0;
                for bytes in [text.as_bytes(), format!("\u{FEFF}{text}").as_bytes(), &utf16, &old] {
                    let roster = read_roster(bytes).unwrap();
                    assert_eq!(
                        (&roster.header, &roster.rows),
                        (&clean.header, &clean.rows),
                        "{text}"
                    );
                }
            }
        }
    }
    let one_column = Roster::parse(" Name \nLee, Ann\n").unwrap();
    assert_eq!(one_column.students[0].name, "Lee, Ann");
}

#[test]
fn a_bad_roster_is_refused_with_the_place() {
    for (text, expected) in [
        ("pupil;login\nRed;r", "№;name;also;oral"),
        ("", "№;name;also;oral"),
        ("name;also\n;", "no student"),
        ("title\n\nname;also\nAnn Lee;\n\nlee  ann;", "lines 4 and 6"),
        ("name;also\nRed;r1\nRed;R1", "lines 2 and 3"),
        ("name;also\nRed;\n;b1", "line 3: the student has no name"),
        ("name,oral\nLee, Ann,7", "line 2: it has 3 cells"),
        ("name;note\nRed;\"good\nBlue;\n", "line 2: a quotation mark"),
        (&format!("name{}{}", ";".repeat(3000), "\nRed".repeat(3000)), "cells at most"),
        ("name;Name\nRed;Lee", "line 1: two columns"),
    ] {
        let error = format!("{:#}", read_roster(text.as_bytes()).err().unwrap());
        assert!(error.contains(expected), "{text}: {error}");
    }
    assert!(format!("{:#}", read_roster(&vec![b'\n'; 5 << 20]).err().unwrap()).contains("4 MiB"));
}

#[test]
fn the_outermost_part_that_names_a_student_counts() {
    let roster =
        "Red;red@example.org\nBlue;2\nAnn Lee;\nAnn Lee Kim;\nJoe B. Green;\nPink;p1\nPink;p2";
    for (file, expected) in [
        ("2048/Red.py", "Red: 2048/Red.py"),
        ("late/Red/2048.py", "Red: 2048.py"),
        ("main - Red(1).py", "Red: main.py"),
        ("Red/blue.py", "Red: blue.py"),
        ("Red(2).py", "Red: Red(2).py"),
        ("task 2 Red.py", "Red: task 2 Red.py"),
        ("RED@example.org/a.py", "Red: a.py"),
        ("2/a.py", "Blue: a.py"),
        ("lee_ann.py", "Ann Lee: lee_ann.py"),
        ("Kim Ann Lee.py", "Ann Lee Kim: Kim Ann Lee.py"),
        ("joe/a.py", "Joe B. Green: a.py"),
        ("green2048.py", "Joe B. Green: green2048.py"),
        ("Pink p2.zip/a.py", "Pink (p2): a.py"),
        ("Red_2_assignsubmission_file_blue.py", "Red: blue.py"),
        ("Lab_red_attempt_2024-03-2_a.py", "Red: a.py"),
        ("leeann_2_57_tiles-1.py", "Blue: tiles.py"),
        ("homework_2025_03_red.py", "Red: homework_2025_03_red.py"),
    ] {
        assert_eq!(read_with(roster, &[file]), expected);
    }
    for (file, expected) in [
        ("Redmond.py", "names nobody"),
        ("task2.py", "names nobody"),
        ("b.py", "names nobody"),
        ("Ann.py", "names nobody"),
        ("Red and Blue/a.py", "several students: Red, Blue"),
        ("Joe Kim.py", "several students"),
        ("Joe 2.py", "several students"),
        ("Pink.py", "several students: Pink (p1), Pink (p2)"),
    ] {
        let refusal = read_with(roster, &[file, "Red/2048.py"]).replace('\\', "/");
        assert!(refusal.contains(file) && refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_folder_with_the_work_of_classmates_is_not_given_away_by_one_word() {
    let roster = "Red;\nBlue;\nJoe Green;1";
    for folder in ["Ms Green", "Question 1"] {
        let files = ["Red.py", "Blue/a.py"].map(|file| format!("{folder}/{file}"));
        assert_eq!(read_with(roster, &[&files[0], &files[1]]), "Red: Red.py; Blue: a.py");
    }
}

#[test]
fn a_forms_files_get_their_own_names_back() {
    let files = ["main - Red.py=import tiles", "tiles - Red.py", "main - Red(1).py=import tiles"];
    assert_eq!(read_with("Red;", &files), "Red: main.py tiles.py 1/main.py 1/tiles.py");
}

#[test]
fn a_weak_reading_does_not_swallow_a_classmates_work() {
    let roster = "Ann Red;1\nBob Blue;2\nJoe Green;Joseph Verde";
    for files in [
        &["task 2/Red.py", "task 2/Blue.py", "task 2/Green.py"][..],
        &["task 1/Red.py", "task 1/Blue.py", "task 2/Red.py", "task 2/Blue.py"],
        &["task 2/Red.py", "Red.py"],
        &["from Bob/Ann Red.py", "from Bob/Bob Blue.py"],
        &["from Bob/late/Red/a.py"],
        &["Joseph Grey/Ann Red.py"],
    ] {
        assert!(read_with(roster, files).contains("rename that folder"), "{files:?}");
    }
    for (files, expected) in [
        (&["Bob Blue/red.py"][..], "Bob Blue: red.py"),
        (&["Joseph/red.py"], "Joe Green: red.py"),
        (&["Bob/task 1.py"], "Bob Blue: task 1.py"),
        (&["Bob/red.py", "Ann/a.py"], "Ann Red: a.py; Bob Blue: red.py"),
    ] {
        assert_eq!(read_with(roster, files), expected);
    }
}

#[test]
fn an_address_matches_whole() {
    let read = |folder| read_with("Red;ann@example.org", &[&format!("{folder}/a.py")]);
    for own in
        ["Ann@example.org (1)", "2048_ann@example.org", "x ann@example.org_v2", "ann_example_org"]
    {
        assert!(read(own).starts_with("Red: "), "{own}");
    }
    for other in
        ["jo.ann@example.org", "jo_ann@example.org", "ann@example.org.ua", "ann@example.org-x.ua"]
    {
        assert!(read(other).contains("names nobody"), "{other}");
    }
}

#[test]
fn a_stranger_is_not_joined_to_a_student_by_one_word() {
    let roster = "Зелена Віра Іванівна;Vira Zelena";
    for own in ["Зелена Віра Іванівна.py", "Зелена Віра.py", "Vira Zelena.py"]
    {
        for stranger in ["Жовта Віра/a.py", "Vira_Zhovta.py", "vira.zhovta@example.org.py"]
        {
            assert!(
                read_with(roster, &[own, stranger]).contains("might not be"),
                "{own} {stranger}"
            );
        }
        for second in ["Віра.py", "Віра final.py", "Main - Віра.py", "Віра Bubble.py"]
        {
            assert!(read_with(roster, &[own, second]).starts_with("Зелена"), "{own} {second}");
        }
    }
    let roster = Roster::parse(&format!("name;also\n{roster}")).unwrap();
    let hints = Hints { roster: Some(&roster), ..Hints::default() };
    for (file, expected) in [("Зелена Віра.py", "by a part"), ("Vira Zhovta.py", "by one word")]
    {
        let class = scan(class_of(&[file]).path(), &only_2048(), &hints).unwrap();
        assert!(class.by_one_word[0].english().contains(expected), "{file}");
    }
}
