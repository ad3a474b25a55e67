//! Two laws, for every language, over generated folders.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::kits::{Files, KITS, Kit};
use crate::contest::small_class;
use crate::{Home, ONE, Outcome};

const SEED: u64 = 2048;

/// The kinds of clutter that may lie beside a program. Each is some files.
fn clutter(kit: &Kit, program: Files) -> Vec<Vec<(String, String)>> {
    let one = |name: &str, text: &str| vec![(name.replace("EXT", kit.extension), text.into())];
    // An old copy has the same names, and another answer.
    let old_copy = program.iter().map(|(name, text)| {
        (format!("old/{name}"), text.replace("16", "15").replace("64", "63").replace("2 *", "3 *"))
    });
    let mut kinds = vec![
        one("empty.EXT", ""),
        one("draft.EXT", "this is ( not finished"),
        one("site/2048.js", "document.body.innerHTML = 2048;"),
        old_copy.collect(),
    ];
    kinds.extend(kit.lessons.iter().map(|(name, text)| one(name, text)));
    kinds
}

fn write(
    home: &Home,
    folder: &str,
    files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) {
    for (name, text) in files {
        home.write(&format!("{folder}/{}", name.as_ref()), text.as_ref());
    }
}

/// Whether the plain compiler, run by hand in a copy of the folder, makes a right program.
fn is_right_by_hand(files: &[(String, String)], command: &str) -> bool {
    let home = Home::new();
    write(&home, ".", files.iter().cloned());
    // The tools keep their settings in the real home folder.
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", &format!("({command}) <input")])
        .current_dir(home.write("input", ONE).path("."));
    shell.envs([
        ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
        ("DOTNET_NOLOGO", "1"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ]);
    Outcome::of(shell, b"").out.trim() == "64"
}

/// Each program lies among a random part of the clutter, and one in each language among all of it.
#[test]
#[ignore = "needs the compilers"]
fn what_the_plain_compiler_builds_right_is_accepted_whatever_lies_beside_it() {
    let mut random = Pcg32::new(SEED, 0);
    let home = small_class(&[]);
    for kit in &KITS {
        for (number, &(program, command)) in kit.programs.iter().enumerate() {
            let files =
                Vec::from_iter(program.iter().map(|&(name, text)| (name.into(), text.into())));
            assert!(is_right_by_hand(&files, command), "{} {number}", kit.extension);
            for picked in [random.next_u32()].into_iter().chain((number == 1).then_some(u32::MAX)) {
                let kinds = clutter(kit, program).into_iter().enumerate();
                let clutter =
                    kinds.filter(|(kind, _)| picked >> kind & 1 == 1).flat_map(|(_, files)| files);
                // Folders that differ only in a number could be taken for tasks.
                let amount = if picked == u32::MAX { "all" } else { "some" };
                let folder = format!(
                    "class/AC {} {} {amount}",
                    kit.extension,
                    ["first", "second", "third"][number]
                );
                // The program's own file takes the place of a namesake.
                write(&home, &folder, clutter.chain(files.clone()));
            }
        }
    }
    home.assert_labels("");
    assert_eq!(home.languages_tried(), KITS.len());
}

/// The parts of a C program are drawn at random, so only the compiler knows whether they make a right one.
#[test]
#[ignore = "needs the compilers"]
fn the_plain_linker_is_the_oracle_for_any_mix_of_parts() {
    const MAINS: [&str; 3] = [
        "int score(void);",
        "int table; int score(void) { return table; }",
        "int helper(void); int score(void) { return helper(); }",
    ];
    const PARTS: [&str; 8] = [
        "int score(void) { return 64; }",
        "int score(void) { return 1; }",
        "int helper(void); int score(void) { return helper(); }",
        "int helper(void) { return 64; }",
        "extern int table; __attribute__((constructor)) static void fill(void) { table = 64; }",
        "int missing(void); int unused(void) { return missing(); }",
        "int helper(void) { return 64; }\n#ifdef TEST\nint main() {}\n#endif",
        "",
    ];
    let mut random = Pcg32::new(SEED, 1);
    let mut pick = |texts: &[&str]| texts[random.next_u32() as usize % texts.len()].to_owned();
    let home = small_class(&[]);
    let mut right = 0;
    for number in 0..60 {
        let main = format!(
            "#include <stdio.h>\n{}\nint main() {{ printf(\"%d\", score()); }}",
            pick(&MAINS)
        );
        let files = [("main.c", main), ("a.c", pick(&PARTS)), ("b.c", pick(&PARTS))]
            .map(|(name, text)| (name.into(), text));
        let commands =
            ["*.c", "main.c a.c", "main.c b.c"].map(|sources| format!("gcc {sources} && ./a.out"));
        if commands.iter().any(|command| is_right_by_hand(&files, command)) {
            write(&home, &format!("class/AC {number}"), files);
            right += 1;
        }
    }
    assert!(right >= 20);
    home.assert_labels("");
}
