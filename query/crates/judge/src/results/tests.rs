use std::cell::RefCell;
use std::ops::Range;

use super::stand_in::MAX_OTHER_FILES;
use super::*;
use crate::layout::MARKS;

type Contents = BTreeMap<PathBuf, String>;

thread_local! {
    /// The steps taken so far, and those that fail.
    static STEPS: RefCell<(usize, Range<usize>)> = const { RefCell::new((0, 0..0)) };
}

pub fn step() -> io::Result<()> {
    STEPS.with_borrow_mut(|(taken, failing)| {
        *taken += 1;
        if failing.contains(&(*taken - 1)) { Err(io::Error::other("it is in use")) } else { Ok(()) }
    })
}

fn version(text: &str, names: &[&str]) -> Contents {
    let names = [STANDINGS, RUNS, COUNTEREXAMPLES, MARKS, INDEX, "contestants/both.html"]
        .iter()
        .chain(names);
    let state = State { checksums: [(text.into(), 0)].into(), ..State::default() };
    let state = (STATE.into(), String::from_utf8(state.to_json()).unwrap());
    names.map(|name| (name.into(), format!("{text} {name}"))).chain([state]).collect()
}

fn old() -> Contents {
    version("old", &["contestants/gone.html", "tests/2048/1.in"])
}

fn new() -> Contents {
    version("new", &["contestants/late.html", "tests/bubble/1.in"])
}

/// Returns the outcome, and whether a step that was to fail was reached.
fn write(folder: &Path, contents: &Contents, failing: Range<usize>) -> (Result<()>, bool) {
    let results = Results::claim(folder).unwrap();
    for (name, text) in contents {
        results.stage(name, |file| file.write_all(text.as_bytes())).unwrap();
    }
    STEPS.set((0, failing.clone()));
    let outcome = results.commit();
    let (taken, _) = STEPS.replace((0, 0..0));
    (outcome, taken > failing.start)
}

fn read(folder: &Path) -> Contents {
    let with_text = |name: PathBuf| (name.clone(), fs::read_to_string(folder.join(name)).unwrap());
    files_in(folder, &RESULTS).into_iter().map(with_text).collect()
}

/// Replaces old results with each step failing in turn, and so many steps after it. `check` gets the
/// folder and the outcome. With many notes of the user's in it, the folder gets no stand-in.
fn fail_each_step(steps_failing: usize, notes: usize, check: impl Fn(&Path, Result<()>)) {
    for first in 0.. {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("results");
        write(&folder, &old(), 0..0).0.unwrap();
        let notes =
            Vec::from_iter((0..notes).map(|number| folder.join(format!("a note {number}"))));
        notes.iter().for_each(|note| fs::write(note, "mine").unwrap());

        let (outcome, was_reached) = write(&folder, &new(), first..first + steps_failing);
        check(&folder, outcome);

        drop(Results::claim(&folder).unwrap());
        assert!([old(), new()].contains(&read(&folder)), "step {first}");
        write(&folder, &new(), 0..0).0.unwrap();
        assert_eq!(read(&folder), new(), "step {first}");
        assert!(notes.iter().all(|note| note.exists()), "step {first}");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1, "step {first}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), RESULTS.len() + 1 + notes.len());
        if !was_reached {
            assert!(first > 10);
            return;
        }
    }
}

#[test]
fn after_an_error_the_old_results_are_there() {
    for notes in [1, MAX_OTHER_FILES + 1] {
        fail_each_step(1, notes, |folder, outcome| {
            assert_eq!(read(folder), if outcome.is_ok() { new() } else { old() });
        });
    }
}

/// A killed process takes no further step. Where the file system cannot exchange names, the folder
/// gets no stand-in, and the promise is that of the next test.
#[test]
fn after_a_kill_whole_results_are_there() {
    let has_stand_in = can_exchange();
    fail_each_step(1000, 1, |folder, _| {
        let is_whole = [old(), new()].contains(&read(folder));
        assert!(is_whole || !has_stand_in && read(&folder.join(BACKUP)) == old());
    });
}

#[test]
fn without_a_stand_in_a_kill_leaves_a_whole_backup() {
    fail_each_step(1000, MAX_OTHER_FILES + 1, |folder, _| {
        assert!([old(), new()].contains(&read(folder)) || read(&folder.join(BACKUP)) == old());
    });
}

#[test]
fn a_locked_sheet_is_named() {
    let complaints = RefCell::new(String::new());
    fail_each_step(1, 0, |_, outcome| {
        complaints.borrow_mut().extend(outcome.err().map(|error| error.to_string()))
    });
    let expected =
        "standings.csv: it is in use; the old results are kept; if a spreadsheet has it open";
    assert!(complaints.borrow().contains(expected));
}

/// It asks the system itself, so that a fault in `disk::exchange` cannot excuse the test.
fn can_exchange() -> bool {
    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        let [one, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        renameat_with(CWD, one.path(), CWD, other.path(), RenameFlags::EXCHANGE).is_ok()
    }
    #[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
    false
}
