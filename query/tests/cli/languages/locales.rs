//! Sources in old encodings, graded in each language of the pages.

use crate::contest::small_class;
use crate::rows;

#[test]
#[ignore = "needs the compilers"]
fn the_locale_changes_no_mark() {
    // A word in Windows-1251, CP866, Windows-1254 and Shift JIS. The last ends in the byte of `\`.
    const WORDS: [&[u8]; 5] =
        [b"\xf1\xf3\xec\xe0", b"\xd7", b"\xe1\xe3\xac\xa0", b"say\xfd", b"\x95\x5c"];
    const PROGRAMS: [(&str, &str); 3] = [
        (
            "java",
            "class A { public static void main(String[] a) { int WORD = 64; System.out.print(WORD); } }",
        ),
        ("cs", "Console.Write(\"WORD\".Length < 9 ? 64 : 0);"),
        ("c", "#include <stdio.h>\nint main() { puts(\"64\"); } /* WORD */"),
    ];
    let home = small_class(&[]);
    for (number, word) in WORDS.into_iter().enumerate() {
        for (extension, text) in PROGRAMS {
            let pieces = Vec::from_iter(text.split("WORD").map(str::as_bytes));
            home.write(&format!("class/{extension} {number}/a.{extension}"), pieces.join(word));
        }
    }
    let marks = ["en", "uk", "az"].map(|locale| {
        home.run(&format!(
            "contest class --out {locale} --tests tests --problem 2048 --locale {locale}"
        ))
        .exits(0);
        rows(&home.read(&format!("{locale}/standings.csv")))
    });
    assert!(marks.iter().all(|other| *other == marks[0]), "{marks:#?}");
    assert_eq!(marks[0].iter().find(|row| row[1] == "java 0").unwrap()[7], "AC");
}
