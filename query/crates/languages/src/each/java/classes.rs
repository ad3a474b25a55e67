//! The classes of a Java source. Java wants a file named like its public class, and is started by
//! the name of a class that has `main`.

use std::cmp::Reverse;

use crate::source::tokens::is_name;

/// Classes that lie deeper within others are passed over.
const MAX_DEPTH: usize = 8;
/// A longer name fits no file. It gets the compiler's complaint, not the judge's.
const MAX_NAME: usize = 200;

/// The greatest is the likeliest to be the one to start. Earlier fields weigh more.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    has_main: bool,
    /// Whether that is `main(String[])`, which every version of Java can start.
    has_usual_main: bool,
    is_public: bool,
    is_named_like_its_file: bool,
    is_named_main: bool,
    reads_input: bool,
    place: Reverse<usize>,
    is_nested: bool,
    /// As the JVM knows it, such as `Outer$Inner`, without the package.
    name: String,
}

pub fn has_main(tokens: &[&str]) -> bool {
    tokens.windows(2).any(|words| words == ["void", "main"])
}

/// The classes that lie in no other. The first is the one to name the file for.
pub fn top_classes(tokens: &[&str]) -> Vec<String> {
    let mut classes = classes(tokens, "");
    classes.retain(|class| !class.is_nested && class.name.len() < MAX_NAME);
    if let Some(public) = classes.iter().position(|class| class.is_public) {
        classes.swap(0, public);
    }
    classes.into_iter().map(|class| class.name).collect()
}

/// The parts of the name in `package school.games;`.
pub fn package<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    match tokens.split(|&token| token == ";").next() {
        Some(["package", name @ ..]) if name.concat().len() < MAX_NAME => {
            name.iter().copied().filter(|part| is_name(part)).collect()
        }
        _ => Vec::new(),
    }
}

/// The class to start, with its package. `file_stem` is the student's own name for the file.
/// There is none if `main` stands outside of any class, as Java 25 allows.
pub fn main_class(tokens: &[&str], file_stem: &str) -> Option<String> {
    let class = classes(tokens, file_stem).into_iter().max()?;
    if !class.has_main && has_main(tokens) {
        return None;
    }
    Some([&package(tokens)[..], &[&class.name]].concat().join("."))
}

fn classes(tokens: &[&str], file_stem: &str) -> Vec<Class> {
    let mut classes = Vec::<Class>::new();
    // Each open class, with the number of braces that were open outside it.
    let mut open = Vec::<(usize, usize)>::new();
    let mut braces = 0_usize;
    let mut is_public = false;
    for at in 0..tokens.len() {
        let inside = open.last().map(|&(class, _)| class);
        match (&tokens[at..], inside) {
            (["public", ..], _) => is_public = true,
            (["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..], _)
                if is_name(name) && open.len() < MAX_DEPTH =>
            {
                let name = inside
                    .map_or(name.to_string(), |outer| format!("{}${name}", classes[outer].name));
                open.push((classes.len(), braces));
                classes.push(Class {
                    is_public: is_public && inside.is_none(),
                    is_named_like_its_file: name.eq_ignore_ascii_case(file_stem),
                    is_named_main: name == "Main",
                    place: Reverse(at),
                    is_nested: inside.is_some(),
                    name,
                    ..Class::default()
                });
            }
            (["void", "main", "(", parameters @ ..], Some(class)) => {
                let mut parameters = parameters.iter().take(8).take_while(|&&token| token != ")");
                classes[class].has_main = true;
                classes[class].has_usual_main |= parameters.any(|&token| token == "String");
            }
            (["System", ".", "in", ..], Some(class)) => classes[class].reads_input = true,
            (["{", ..], _) => braces += 1,
            (["}", ..], _) => {
                braces = braces.saturating_sub(1);
                open.pop_if(|&mut (_, outside)| outside >= braces);
                is_public = false;
            }
            _ => {}
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_that_the_student_meant_is_started() {
        for (source, named, started) in [
            ("public final class Task { MAIN }", "Task", Some("Task")),
            ("class A { public class B {} } class C { MAIN }", "A", Some("C")),
            ("// public class X\npackage a.b; /* { */ public class Y { MAIN }", "Y", Some("a.b.Y")),
            (
                "class H { char c = '{'; String s = \"\\\"{\\\\\"; MAIN } public class Задача { MAIN }",
                "Задача",
                Some("Задача"),
            ),
            ("public class O { Object o = O.class; static class I { MAIN } }", "O", Some("O$I")),
            ("class Demo { MAIN } class Main { MAIN }", "Demo", Some("Main")),
            ("class Main { MAIN } class Bubble { MAIN }", "Main", Some("Bubble")),
            (
                "class Demo { MAIN } class Mine { Object in = System.in; MAIN }",
                "Demo",
                Some("Mine"),
            ),
            ("public class P { void main(int n) {} } class Q { MAIN }", "P", Some("Q")),
            ("class Helper {} void main() {} \"", "Helper", None),
        ] {
            let source = source.replace("MAIN", "public static void main(String[] args) {}");
            let tokens = crate::each::java::NOTATION.tokens(&source);
            assert_eq!(top_classes(&tokens)[0], named, "{source}");
            assert_eq!(main_class(&tokens, "bubble").as_deref(), started, "{source}");
        }
    }
}
