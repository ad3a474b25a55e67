//! `try`, `statement` and `--locale`.

use crate::contest::{assert_has, contest, small_class};
use crate::{Home, actor};

fn try_it(args: &str) -> String {
    format!("try {args} --language 'py={}'", actor())
}

/// A page's words, without its markup, its style and the sources and messages that it quotes.
fn words(page: &str) -> Vec<&str> {
    let is_shown = |tag: &str| {
        !["style", "pre", "span", "code", "p hidden"].iter().any(|one| tag.starts_with(one))
    };
    let texts =
        page.split('<').filter_map(|piece| piece.split_once('>')).filter(|(tag, _)| is_shown(tag));
    texts.flat_map(|(_, text)| text.split([' ', '.', ',', ':'])).collect()
}

#[track_caller]
fn assert_wholly_in(locale: &str, page: &str) {
    assert_has(page, &[&format!("<html lang=\"{locale}\">")]);
    let english = ["the", "The", "of", "is", "and", "it", "not", "Total", "answer"];
    assert_eq!(words(page).into_iter().find(|word| english.contains(word)), None, "{page}");
}

#[test]
fn try_needs_no_option_and_writes_no_file() {
    let home = Home::new();
    home.write("work/2048.py", "solve 2048").write("work/my 2048/main.py", "print 7");
    let count =
        || ["", "work", "work/my 2048"].map(|folder| home.path(folder).read_dir().unwrap().count());
    let before = count();
    assert_has(&home.run(&try_it("work/2048.py")).exits(0).out, &["2048.py: AC", "30 of 30"]);
    for source in ["'work/my 2048/main.py'", "'work/my 2048'"] {
        let out = home.run(&try_it(&format!("{source} --count 3"))).exits(1).out;
        assert_has(
            &out,
            &["main.py: WA", "smallest failing board", "    0 0 0 0\n", "the program printed 7"],
        );
    }
    assert_eq!(count(), before);
}

#[test]
fn try_takes_a_contests_options_and_says_what_it_lacks() {
    let home = small_class(&[("main.py", "exit 3"), ("notes.txt", "")]);
    home.run(&try_it("class/main.py")).exits(1).says("--problem");
    home.run(&try_it("class/notes.txt")).exits(1).says("give a source");
    home.run(&try_it("class/main.py --problem 2048 --page class/main.py"))
        .exits(1)
        .says("page.html");
    home.run("contest class/main.py --out out").exits(1).says("query try");

    let options = "class/main.py --name bubble=main --tests tests --time-limit 7 --page page.html";
    assert_has(
        &home.run(&try_it(options)).exits(1).out,
        &["RE", "0 of 2", "The right answer is 3."],
    );
    assert_has(&home.read("page.html"), &["What to fix", "7 s of CPU time"]);
    let out = home.run(&try_it(&format!("{options} --locale uk"))).exits(1).out;
    assert!(out.contains("RE") && out.contains("відповідь") && !out.contains("answer"), "{out}");
    assert_wholly_in("uk", &home.read("page.html"));
}

#[test]
fn a_statement_has_the_solvers_answers_and_the_teachers_rules() {
    let home = Home::new();
    let answers = |page: &str| {
        let blocks =
            page.split("<pre>").skip(1).map(|rest| rest.split('<').next().unwrap().to_owned());
        Vec::from_iter(blocks.skip(1).step_by(2))
    };
    let bubble = home.run("statement bubble --name bubble=A --memory-limit 64").exits(0).out;
    assert_eq!(answers(&bubble), ["1", "3", "-1", "0"]);
    assert_has(&bubble, &["A.cpp", "64 MB", "Second 4"]);
    assert_eq!(answers(&home.run("statement 2048").exits(0).out), ["24", "4", "1029252"]);
    for locale in ["uk", "az", "ru"] {
        for problem in ["bubble", "2048"] {
            assert_wholly_in(
                locale,
                &home.run(&format!("statement {problem} --locale {locale}")).exits(0).out,
            );
        }
    }
    home.run("statement bubble --locale de").exits(2).says("en, uk, az, ru");
}

#[test]
fn a_locale_changes_every_page_and_no_sheet() {
    let home = small_class(&[
        ("Red/bubble.py", "print 4"),
        ("Red/2048.py", "print 1 2"),
        ("Blue/2048.py", "exit 3"),
        ("Blue/2048.zip", ""),
    ]);
    let grade = |locale| {
        home.run(&contest(&format!("--tests tests --locale {locale}"))).exits(0);
        let mut runs = crate::rows(&home.read("out/runs.csv"));
        // The time and the memory vary.
        runs.iter_mut().for_each(|row| drop(row.drain(6..8)));
        (home.read("out/standings.csv"), home.read("out/counterexamples.csv"), runs)
    };
    let english = grade("en");
    for locale in ["uk", "az", "ru"] {
        assert_eq!(grade(locale), english);
        for page in [home.read("out/index.html"), home.page("Red"), home.page("Blue")] {
            assert_wholly_in(locale, &page);
        }
    }
}
