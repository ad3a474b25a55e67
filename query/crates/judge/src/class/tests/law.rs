//! With a roster, every student gets the mark of their own work. Without one, either the same holds
//! or the contest stops and points to `--roster`.

use std::collections::BTreeSet;

use fastrand::Rng;
use unicode_normalization::UnicodeNormalization;

use super::*;

/// Some share a first name or a surname, and one name holds another.
const NAMES: [[&str; 2]; 10] = [
    ["Іван", "Синій"],
    ["Іван", "Чорний"],
    ["Мар'яна", "Зелена"],
    ["Яна", "Зелена"],
    ["İlkin", "Qırmızı"],
    ["Gülşən", "Yaşıl"],
    ["Ann", "Red"],
    ["Ann-Marie", "Red"],
    ["Bob", "O'Grey"],
    ["Joe", "Redmond"],
];

/// `{who}` is the author, `{what}` the problem, and `{copy}` what Drive adds to a second file.
const LAYOUTS: [&str; 20] = [
    "{who}/{what}{copy}.py",
    "{who}{copy}/{what}.py",
    "{who}/{what}/main.py",
    "{who}/{what}_{number}.py",
    "{number}/{what}_{number}.py",
    "{who}{copy}.zip/{what}.py",
    "{what}/{who}{copy}.py",
    "{what}/{who}/main.py",
    "Question {question} (File responses)/{file} - {who}{copy}.py",
    "{what} (File responses)/{file} - {who}{copy}.py",
    "{what} - {who}{copy}.py",
    "{who} - {what}{copy}.py",
    "{who}{copy}.py",
    "9А {who} {what}.py",
    "{who} {what} - 9А.py",
    "{who} - 9А.py",
    "{serial}-{who}-{what}.py",
    "{who}_{id}_assignsubmission_file_/{what}.py",
    "{who}_{id}_{serial}_{what}.py",
    "{who}/{what}/Version {question}/main.py",
];
const WRAPPERS: [&str; 6] = ["", "", "", "9А/", "download.zip/", "download.zip/9А/"];

struct Generated {
    problems: Problems,
    roster: String,
    /// Whether some sign with an address in place of their name. Only a roster can join the two.
    has_addresses: bool,
    /// The authors of late work, in a folder of its own.
    late: BTreeSet<usize>,
    /// Each source says who wrote it for which problem, as in `print(3, '2048')`.
    files: Vec<String>,
    /// The texts of each student's sources.
    work: Vec<BTreeSet<String>>,
}

fn generate(seed: u64) -> Generated {
    let rng = &mut Rng::with_seed(seed);
    let mut names = NAMES;
    rng.shuffle(&mut names);
    let names = &names[..rng.usize(4..=7)];
    let (layout, wrapper) = (rng.choice(LAYOUTS).unwrap(), rng.choice(WRAPPERS).unwrap());
    let problems =
        if rng.bool() || !layout.contains("{what}") { only_2048() } else { Problems::default() };
    let (is_late_allowed, is_sloppy, has_copies) = (rng.u8(..4) == 0, rng.bool(), rng.bool());
    let is_typed = !layout.contains("{id}");
    let has_addresses = is_typed && rng.u8(..8) == 0;

    let mut class = Generated {
        problems,
        has_addresses,
        roster: "name;also\n".into(),
        late: [].into(),
        files: vec![],
        work: vec![],
    };
    for (student, name) in names.iter().enumerate() {
        let number = format!("2048{}", 10 + student);
        class.roster += &format!("{} {};{number} pupil{student}@example.org\n", name[1], name[0]);
        class.work.push(BTreeSet::new());
        // The first three hand in all, and the next ones perhaps nothing.
        for (question, problem) in class.problems.held().into_iter().enumerate() {
            for version in 0..rng.usize(usize::from(student < 3)..=1 + usize::from(has_copies)) {
                let is_late = is_late_allowed && student < 2;
                let copy = if version == 0 {
                    ""
                } else {
                    rng.choice(["(1)", " (1)", " - копія"]).unwrap()
                };
                let who = match rng.bool() {
                    true if has_addresses => format!("Pupil{student}@example.org"),
                    _ if is_sloppy && is_typed => spelling(rng, name),
                    _ => name.join(" "),
                };
                let path = layout
                    .replace("{who}", &who)
                    .replace("{what}", problem.name())
                    .replace("{file}", rng.choice(["main", "task", problem.name()]).unwrap())
                    .replace("{copy}", copy)
                    .replace("{question}", &(question + 1).to_string())
                    .replace("{number}", &number)
                    .replace("{id}", &(50 + student).to_string())
                    .replace(
                        "{serial}",
                        &format!("{:06}", class.files.len() + if is_typed { 1 } else { 100_000 }),
                    );
                let path = format!("{wrapper}{}{path}=", if is_late { "late/" } else { "" });
                // Not every system keeps names apart that differ only in case or form.
                if class
                    .files
                    .iter()
                    .all(|other| !names::folded(other).starts_with(&names::folded(&path)))
                {
                    let text = format!("print({student}, '{}', {version})", problem.name());
                    class.files.push(path + &text);
                    class.work[student].insert(text);
                    class.late.extend(is_late.then_some(student));
                }
            }
        }
    }
    if rng.bool() {
        let deleted = format!("$RECYCLE.BIN/S-1-5-21/{} 2048.py", names[0].join(" "));
        class.files.extend([deleted, "System Volume Information/a.dat".into(), "9А.docx".into()]);
    }
    class
}

fn spelling(rng: &mut Rng, [first, last]: &[&str; 2]) -> String {
    match rng.u8(..12) {
        0 => format!("{last} {first}"),
        1 => format!("{first}_{last}"),
        2 => format!("{first} {last}").to_uppercase(),
        3 => format!("{first} {last}").to_lowercase(),
        4 => format!("{first} {last}").nfd().collect(),
        5 => format!("{first} {last}").replace('\'', "’"),
        _ => format!("{first} {last}"),
    }
}

/// The texts of each contestant's programs. A program with a problem has the right one.
fn work(class: &Class) -> Vec<BTreeSet<String>> {
    let text = |(problem, program): (Option<Problem>, &bubble_languages::Submission)| {
        let text = String::from_utf8(program.main().bytes.clone()).unwrap();
        assert!(problem.is_none_or(|problem| text.contains(problem.name())), "{text}");
        text
    };
    class.contestants.iter().map(|one| one.submissions().map(text).collect()).collect()
}

fn has_zips_that_differ_only_in_case(files: &[String]) -> bool {
    let zips =
        BTreeSet::from_iter(files.iter().filter_map(|file| Some(file.split_once(".zip/")?.0)));
    BTreeSet::from_iter(zips.iter().map(|zip| zip.to_lowercase())).len() < zips.len()
}

#[test]
fn every_student_gets_their_own_work_or_the_contest_stops() {
    let (mut stopped, mut read) = (0, 0);
    for seed in 0..400 {
        let Generated { problems, roster, has_addresses, late, files, work: mut expected } =
            generate(seed);
        // Windows and macOS would make one file of `Red.zip` and `RED.zip`.
        if !cfg!(target_os = "linux") && has_zips_that_differ_only_in_case(&files) {
            continue;
        }
        let context = format!("seed {seed}: {files:#?}");
        let folder = class_of(&files);

        let roster = Roster::parse(&roster).unwrap();
        let hints = Hints { roster: Some(&roster), ..Hints::default() };
        let class = scan(folder.path(), &problems, &hints).expect(&context);
        assert_eq!(work(&class), expected, "{context}");

        if has_addresses {
            continue;
        }

        match scan(folder.path(), &problems, &Hints::default()).map_err(|error| error.to_string()) {
            Err(error) => {
                assert!(error.contains("--roster") && error.contains("\n  "), "{error}");
                stopped += 1;
            }
            Ok(class) if !late.is_empty() => {
                let is_the_notice =
                    |text: String| text.starts_with("late ") && text.contains("--roster");
                assert!(
                    class.warnings.iter().map(Sentence::english).any(is_the_notice),
                    "{context}"
                );
            }
            Ok(class) => {
                let mut found = work(&class);
                for all in [&mut found, &mut expected] {
                    all.retain(|one| !one.is_empty());
                    all.sort();
                }
                assert_eq!(found, expected, "{context}");
                read += 1;
            }
        }
    }
    assert!(stopped > 70 && read > 70, "{stopped} stopped, and {read} were read");
}
