//! What the pages say.

use super::{assert_has, contest, small_class};
use crate::rows;

#[test]
fn students_text_stays_text() {
    let name = if cfg!(windows) { "＝1+1 & 'b'" } else { "＝1+1 <script>\x1b[2J\"" };
    let home = small_class(&[(
        &format!("{name}/2048.py"),
        "print =cmd|<img src=x>\x1b\nmoan </pre><script>\nexit 1",
    )]);
    let graded = home.run(&contest("--tests tests")).exits(0);
    assert!(!graded.out.contains('\x1b') && !graded.err.contains('\x1b'));
    for (file, text) in home.files("out") {
        assert!(
            file.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-./".contains(&byte)),
            "{file}"
        );
        assert!(!text.contains('\x1b') && text.len() < 40_000, "{file}");
        assert!(
            !file.ends_with(".html") || !text.contains("<script") && !text.contains("<img"),
            "{file}"
        );
    }
    let run = rows(&home.read("out/runs.csv")).remove(0);
    assert!(run[0].starts_with("'＝1") && run[5].starts_with("'=cmd"), "{run:?}");
}

#[test]
fn names_and_old_encodings_show_as_written() {
    let names = ["Ann\u{A0}Lee", "山田\u{3000}太郎", "علی\u{200C}رضا"];
    let home = small_class(&[]);
    // "Введите поле" in Windows-1251.
    let script = b"// \xC2\xE2\xE5\xE4\xE8\xF2\xE5 \xEF\xEE\xEB\xE5\nsolve 2048";
    for name in names {
        home.write(&format!("class/{name}/2048.py"), script);
    }
    home.run(&contest("--tests tests")).exits(0);
    for name in names {
        assert_has(&home.page(name), &["Введите поле", &format!("<title>{name}</title>")]);
        assert_has(&home.read("out/standings.csv"), &[name]);
    }
}

#[test]
fn a_page_says_what_to_fix() {
    let home = small_class(&[
        ("small/bubble.py", "print 2"),
        ("large/bubble.py", "print 5"),
        ("prompt/2048.py", "print Your score:\nsolve 2048"),
        ("exit/2048.py", "solve 2048\nexit 3"),
        ("unnamed/main.py", "print 2"),
        ("unnamed/2048.py.txt", "solve 2048"),
    ]);
    home.run(&contest("--tests tests")).exits(0);
    let own_reasons = ["expected 3, found 2", "expected 5, found 2"];
    assert_has(&home.page("small"), &own_reasons);
    assert_has(&home.page("small"), &["2 is too many", "What the verdicts mean"]);
    assert_has(&home.page("large"), &["5 is too many", "empty already"]);
    assert_has(&home.page("prompt"), &["text around the number", "right-numbers"]);
    assert_has(&home.page("exit"), &["exit code other than 0", "right-numbers"]);
    assert_has(
        &home.page("unnamed"),
        &["main.py", "rename it to bubble.py or 2048.py", "rename it to 2048.py"],
    );
}
