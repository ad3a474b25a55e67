//! Releases 1.1.0 to 1.3.0 kept no state. This reads it out of their pages and sheets.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bubble_coach::Problem;
use bubble_languages::Decoder;
use bubble_text::shown;

use super::origin::RECORD;
use super::state::{Generated, Graded, State};
use crate::layout::{INDEX, STANDINGS, TESTS};
use crate::rules::Rules;

type Marks = BTreeMap<String, (String, String)>;

/// `pages` are the contestants' pages, by their paths in the folder.
pub fn migrate(folder: &Path, pages: &[PathBuf]) -> State {
    let text =
        |name: &Path| Decoder::default().decode(&fs::read(folder.join(name)).unwrap_or_default());
    let marks = marks(&text(STANDINGS.as_ref())).unwrap_or_default();
    let contestant = |page: &PathBuf| {
        let html = text(page);
        let name = unescaped(between(&html, "<title>", "<")?);
        Some(Graded {
            page: page.file_name()?.to_str()?.into(),
            checksum: between(&html, r#"<meta name="contestant" content=""#, "\"")
                .map(String::from),
            marks: marks.get(&without_apostrophes(&name)).cloned(),
            name,
        })
    };
    State {
        rules: rules(&text(INDEX.as_ref())),
        tests: generated(&text(&Path::new(TESTS).join(RECORD))),
        contestants: pages.iter().filter_map(contestant).collect(),
        checksums: BTreeMap::new(),
    }
}

/// Each release's index has them in English, after all that students wrote.
fn rules(index: &str) -> Option<Rules> {
    let (_, record) = index.rsplit_once("Limits for each test: ")?;
    let (seconds, rest) = record.split_once(" s of CPU time and ")?;
    let (megabytes, rest) = rest.split_once(" MB of memory.")?;
    Some(Rules {
        cpu_time: Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?,
        cpu_time_of_languages: BTreeMap::new(),
        megabytes: megabytes.parse().ok()?,
        file_io: rest.starts_with(" Programs could use input.txt"),
        lenient: false,
    })
}

fn generated(record: &str) -> Option<Generated> {
    let value = |name| record.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
    Some(Generated { seed: value("seed")?.parse().ok()?, count: value("count")?.parse().ok()? })
}

/// It goes by the columns' titles, since a teacher may have saved the sheet with more of them.
fn marks(sheet: &str) -> Option<BTreeMap<String, Marks>> {
    let after_a_title =
        sheet.trim_start_matches('"').strip_prefix("place")?.trim_start_matches('"');
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder
        .delimiter(after_a_title.bytes().next()?)
        .flexible(true)
        .from_reader(sheet.as_bytes());
    let titles = reader.headers().ok()?.clone();
    let row = |row: csv::Result<csv::StringRecord>| {
        let row = row.ok()?;
        let cell = |title: &str| row.get(titles.iter().position(|one| one == title)?).map(shown);
        let mut marks = Marks::new();
        for name in Problem::ALL.map(Problem::name) {
            let (score, verdict) =
                (cell(&format!("{name}_score"))?, cell(&format!("{name}_verdict"))?);
            marks.extend(
                (!score.is_empty()).then(|| (name.into(), (score.replace(',', "."), verdict))),
            );
        }
        Some((without_apostrophes(&cell("contestant")?), marks))
    };
    Some(reader.records().filter_map(row).collect())
}

/// In a sheet, `=Red` has an apostrophe in front.
fn without_apostrophes(name: &str) -> String {
    name.replace('\'', "")
}

fn unescaped(html: &str) -> String {
    html.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
