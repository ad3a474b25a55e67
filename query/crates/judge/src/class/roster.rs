//! The teacher's register, as a spreadsheet saves it.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bubble_languages::Decoder;
use bubble_text::shown;

use super::names::{sorted_words, words};

const MAX_MEBIBYTES: u64 = 4;
const MAX_CELLS: usize = 4_000_000;
/// If the header has one column, the last counts, and so `Lee, Ann` stays whole.
const DELIMITERS: [u8; 4] = *b",|;\t";
const EXAMPLE: &str = "\n  №;name;also;oral\n  1;Синій Іван;ivan@example.org;7\n  2;Зелена Віра;;";

pub struct Roster {
    pub header: Vec<String>,
    /// The rows that are not empty, as wide as the header, each with its index among the students.
    /// One with no name, as of the averages, has none.
    pub rows: Vec<(Vec<String>, Option<usize>)>,
    pub(super) students: Vec<Student>,
}

pub(super) struct Student {
    /// Safe to show, as the other names are.
    pub name: String,
    pub also: Vec<String>,
    line: usize,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::from_reader(File::open(path)?);
        read().with_context(|| shown(path))
    }

    pub(super) fn from_reader(file: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        bubble_text::decode(file)?.take((MAX_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= MAX_MEBIBYTES << 20,
            "a roster may have {MAX_MEBIBYTES} MiB at most"
        );
        Self::parse(&Decoder::default().decode(&bytes))
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
        let mut records = table(&text).with_context(|| {
            format!("no header has a column called name; save the register as CSV, like this:{EXAMPLE}")
        })?.into_iter();
        let Record { cells: header, line, .. } = records.next().expect("it starts with the header");
        // Short rows are filled up to the header's width.
        ensure!(
            header.len().saturating_mul(records.len()) <= MAX_CELLS,
            "a roster may have {MAX_CELLS} cells at most"
        );
        let column = |title| {
            let columns =
                Vec::from_iter((0..header.len()).filter(|&at| is_title(&header[at], title)));
            ensure!(columns.len() < 2, "line {line}: two columns are called {title}; rename one");
            Ok(columns.first().copied())
        };
        let (name, also) = (column("name")?.expect("it is a header"), column("also")?);

        let (mut rows, mut students) = (Vec::new(), Vec::new());
        for Record { mut cells, line, has_open_quote } in records {
            ensure!(!has_open_quote, "line {line}: a quotation mark is not closed");
            let filled =
                cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |at| at + 1);
            ensure!(
                filled <= header.len(),
                "line {line}: it has {filled} cells, but the header has {}; give each column a title, \
                 and put a cell that holds the separator in quotes",
                header.len()
            );
            cells.resize(header.len(), String::new());
            // The header may be repeated on each page.
            if filled == 0 || is_title(&cells[name], "name") {
                continue;
            }
            let student = Student::new(&cells[name], also.map_or("", |also| &cells[also]), line);
            let has_name = !words(&student.name).is_empty();
            ensure!(has_name || student.also.is_empty(), "line {line}: the student has no name");
            rows.push((cells, has_name.then_some(students.len())));
            students.extend(has_name.then_some(student));
        }
        ensure!(!students.is_empty(), "no student is listed under the header, as in:{EXAMPLE}");
        refuse_twins(&students)?;
        Ok(Self { header, rows, students })
    }
}

impl Student {
    fn new(name: &str, also: &str, line: usize) -> Self {
        let is_a_word = |other: &&str| !words(other).is_empty();
        let also =
            also.split(|letter: char| letter.is_whitespace() || [',', ';'].contains(&letter));
        let name = shown(Vec::from_iter(name.split_whitespace()).join(" "));
        Self { name, also: also.filter(is_a_word).map(shown).collect(), line }
    }
}

struct Record {
    cells: Vec<String>,
    line: usize,
    /// Then it has swallowed the rows below it.
    has_open_quote: bool,
}

/// The records from the header on. Whatever stands above that is a title.
fn table(text: &str) -> Option<Vec<Record>> {
    let from_the_header = |delimiter| {
        let mut records = records(text, delimiter);
        let is_header = |record: &Record| record.cells.iter().any(|cell| is_title(cell, "name"));
        let header = records.iter().position(is_header)?;
        Some(records.split_off(header))
    };
    let may_separate = |&delimiter: &u8| delimiter == b'\t' || text.contains(char::from(delimiter));
    let tables = DELIMITERS.into_iter().filter(may_separate).filter_map(from_the_header);
    tables.max_by_key(|records| records[0].cells.len())
}

fn records(text: &str, delimiter: u8) -> Vec<Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut records, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut line) = (0, 1);
    while reader.read_record(&mut record).expect("it is text in memory") {
        let end = reader.position().byte() as usize;
        let written = text[start..end].trim_start_matches('\n');
        line += end - start - written.len();
        let has_open_quote =
            record.iter().any(|cell| cell.contains('\n')) && written.matches('"').count() % 2 == 1;
        records.push(Record {
            cells: record.iter().map(String::from).collect(),
            line,
            has_open_quote,
        });
        (start, line) = (end, line + written.matches('\n').count());
    }
    records
}

fn is_title(cell: &str, title: &str) -> bool {
    cell.trim().trim_matches('"').eq_ignore_ascii_case(title)
}

fn refuse_twins(students: &[Student]) -> Result<()> {
    let mut lines = HashMap::new();
    for Student { name, also, line } in students {
        if let Some(first) = lines.insert((sorted_words(name), sorted_words(&also.join(" "))), line)
        {
            bail!(
                "lines {first} and {line}: both name {name}; give each their own login or number in \
                 a column called also, or remove one"
            );
        }
    }
    Ok(())
}
