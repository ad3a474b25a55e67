//! Holds the `.po` files to the sentences in the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

use super::*;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// Each English template in all crates and the program, with its plural if it has one.
fn templates() -> BTreeMap<String, Option<String>> {
    let mut found = BTreeMap::new();
    for folder in ["..", "../../src"] {
        for file in WalkDir::new(format!("{CRATE}/{folder}")).into_iter().map(Result::unwrap) {
            if file.path().extension().is_some_and(|own| own == "rs")
                && file.file_name() != "tests.rs"
            {
                add_templates(
                    fs::read_to_string(file.path()).unwrap().parse().unwrap(),
                    &mut found,
                );
            }
        }
    }
    found
}

fn add_templates(code: TokenStream, found: &mut BTreeMap<String, Option<String>>) {
    let tokens = Vec::from_iter(code);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let call =
            String::from_iter(tokens[at.saturating_sub(2)..at].iter().map(ToString::to_string));
        let string = |token: TokenTree| litrs::StringLit::parse(token.to_string()).ok();
        let mut strings =
            group.stream().into_iter().filter_map(string).map(|one| one.value().to_owned());
        match &*call {
            "sentence!" => _ = found.insert(strings.next().unwrap(), None),
            "plural!" => _ = found.insert(strings.next().unwrap(), strings.next()),
            _ => {}
        }
        add_templates(group.stream(), found);
    }
}

fn placeholders(template: &str) -> BTreeSet<&str> {
    template.split('{').skip(1).map(|rest| rest.split('}').next().unwrap()).collect()
}

/// If it fails, it prints the entries to add to the `.po` file.
#[test]
fn every_sentence_is_translated_with_its_placeholders() {
    let templates = templates();
    assert!(templates.len() > 200);
    for locale in &LOCALES[1..] {
        let form_count = (0..200).map(locale.plural_form).max().unwrap() + 1;
        let mut missing = String::new();
        for (english, plural) in &templates {
            let Some(forms) = locale.translations().get(english.as_str()) else {
                missing += &format!("\nmsgid {english:?}\n");
                match plural {
                    None => missing += "msgstr \"\"\n",
                    Some(plural) => {
                        missing += &format!("msgid_plural {plural:?}\n");
                        missing
                            .extend((0..form_count).map(|form| format!("msgstr[{form}] \"\"\n")));
                    }
                }
                continue;
            };
            assert_eq!(
                forms.len(),
                if plural.is_some() { form_count } else { 1 },
                "{}: {english}",
                locale.code
            );
            for form in forms {
                assert_eq!(
                    placeholders(form),
                    placeholders(plural.as_ref().unwrap_or(english)),
                    "{}: {form}",
                    locale.code
                );
            }
        }
        assert!(missing.is_empty(), "{}.po lacks these:\n{missing}", locale.code);
        let unused = Vec::from_iter(
            locale.translations().keys().filter(|one| !templates.contains_key(**one)),
        );
        assert!(
            unused.is_empty(),
            "{}.po has sentences that the code lacks: {unused:#?}",
            locale.code
        );
    }
}

#[test]
fn plurals_follow_each_languages_rules() {
    let forms = |locale: &Locale| [0, 1, 2, 5, 11, 12, 21, 22, 111, 114].map(locale.plural_form);
    let [english, ukrainian, azerbaijani, russian] = &LOCALES;
    assert_eq!([forms(english), forms(azerbaijani)], [[1, 0, 1, 1, 1, 1, 1, 1, 1, 1]; 2]);
    assert_eq!([forms(ukrainian), forms(russian)], [[2, 0, 1, 2, 2, 2, 0, 1, 2, 2]; 2]);

    let clicks =
        |count: u8| plural!(count, "{n} click is not enough.", "{n} clicks are not enough.");
    assert_eq!(
        [1, 2].map(|count| clicks(count).english()),
        ["1 click is not enough.", "2 clicks are not enough."]
    );
    let forms = &ukrainian.translations()["{n} click is not enough."];
    assert_eq!(ukrainian.say(clicks(21)), forms[0].replace("{n}", "21"));
    assert_eq!(ukrainian.say(clicks(5)), forms[2].replace("{n}", "5"));
}

#[test]
fn braces_in_a_value_stay_as_they_are() {
    let sentence = sentence!("{one} & {other}", one = "{other}", other = "<i>");
    assert_eq!(sentence.english(), "{other} & <i>");
}
