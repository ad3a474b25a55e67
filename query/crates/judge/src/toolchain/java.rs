//! Java wants a file named like its public class, and is started by the class that has `main`.

use std::ffi::OsString;
use std::path::Path;

use super::tool::Tool;

/// What starts a class that `javac` has compiled.
pub fn command(javac: &Tool, memory: u64, classes: &Path, main_class: String) -> Vec<OsString> {
    let name = format!("java{}", std::env::consts::EXE_SUFFIX);
    // The one that belongs to the compiler, which the one on the path may not.
    let places = javac
        .parts
        .iter()
        .flat_map(|part| [part.join("bin").join(&name), part.with_file_name(&name)]);
    let java = places.into_iter().find(|path| path.is_file()).unwrap_or("java".into());
    // A small young generation keeps garbage from counting as memory. Java takes no larger stack.
    let sizes = [("mx", memory), ("mn", memory / 16), ("ss", memory.min(1 << 30))];
    let sizes = sizes.map(|(size, bytes)| format!("-X{size}{}k", bytes >> 10).into());
    let flags = [
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Duser.language=en",
        "-Duser.country=US",
        "-Djava.io.tmpdir=.",
        "-DONLINE_JUDGE=true",
        "-cp",
    ];
    [&[java.into()], &sizes[..], &flags.map(OsString::from), &[classes.into(), main_class.into()]]
        .concat()
}

/// The names that a source needs.
#[derive(Debug, PartialEq)]
pub struct Names {
    pub file: String,
    /// With its package.
    pub main_class: String,
}

impl Names {
    pub fn of(source: &str) -> Self {
        let words = words(source);
        let (mut package, mut public, mut with_main) = (String::new(), None, Vec::new());
        // For each open brace, the class that it belongs to, if it opens one.
        let (mut open, mut declared, mut is_public) = (Vec::<Option<&str>>::new(), None, false);
        for (index, &word) in words.iter().enumerate() {
            let next = words.get(index + 1).copied().filter(|next| next.starts_with(is_letter));
            match word {
                "package" if index == 0 => {
                    package = words[1..]
                        .iter()
                        .take_while(|&&word| word != ";")
                        .copied()
                        .collect::<String>()
                        + "."
                }
                "public" => is_public = true,
                "class" | "interface" | "enum" | "record" if next.is_some() => {
                    declared = next;
                    public = public.or(next.filter(|_| is_public && open.is_empty()));
                }
                "void" if next == Some("main") => {
                    with_main.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"))
                }
                "{" => open.push(declared.take()),
                "}" => (_, is_public) = (open.pop(), false),
                _ => {}
            }
        }
        let class =
            with_main.iter().find(|class| Some(class.as_str()) == public).or(with_main.first());
        let class = class
            .map(String::as_str)
            .filter(|class| !class.is_empty())
            .or(public)
            .unwrap_or("Main");
        // A name that no file can have gets the compiler's complaint, not the judge's.
        let file = public.filter(|name| name.len() < 200).unwrap_or("Main");
        Self { file: format!("{file}.java"), main_class: package + class }
    }
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_$".contains(letter)
}

/// Names and single signs, without comments and literals.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let until = |start: usize, end: &str| {
            text[start..].find(end).map_or(text.len(), |at| start + at + end.len())
        };
        let len = match first {
            '/' if text.starts_with("//") => text.find(['\n', '\r']).unwrap_or(text.len()),
            '/' if text.starts_with("/*") => until(2, "*/"),
            '"' if text.starts_with("\"\"\"") => until(3, "\"\"\""),
            '"' | '\'' => {
                let mut is_escaped = true;
                let ends = |letter| {
                    let was_escaped = is_escaped;
                    is_escaped = letter == '\\' && !was_escaped;
                    letter == first && !was_escaped
                };
                text.find(ends).map_or(text.len(), |at| at + 1)
            }
            _ => {
                let len = text
                    .find(|letter| !is_letter(letter))
                    .unwrap_or(text.len())
                    .max(first.len_utf8());
                words.extend((!first.is_whitespace()).then(|| &text[..len]));
                len
            }
        };
        text = &text[len..];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_class_names_the_file_and_main_tells_what_to_start() {
        for (source, file, main_class) in [
            ("public final class Task { public static void main(String[] a) {} }", "Task", "Task"),
            ("class A { public class B {} } class C { static void main() {} }", "Main", "C"),
            (
                "// public class X\npackage a.b; /* { */ public class Y { void main() {} }",
                "Y",
                "a.b.Y",
            ),
            (
                "class H { char c = '{'; String s = \"\\\"{\\\\\"; void main() {} } public class Задача { void main() {} }",
                "Задача",
                "Задача",
            ),
            (
                "public class O { Object o = O.class; static class I { static void main() {} } }",
                "O",
                "O$I",
            ),
            ("void main() {} \"", "Main", "Main"),
        ] {
            assert_eq!(
                Names::of(source),
                Names { file: format!("{file}.java"), main_class: main_class.into() }
            );
        }
    }
}
