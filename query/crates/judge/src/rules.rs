//! The limits of a grading, which every page states and the next grading reads back.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use bubble_locale::{Locale, Sentence, sentence};

#[derive(Clone)]
pub struct Rules {
    pub cpu_time: Duration,
    /// The languages that have another limit, by their titles, such as `Python`.
    pub cpu_time_of_languages: BTreeMap<String, Duration>,
    pub megabytes: u64,
    pub file_io: bool,
    /// Whether a run passes if its last number is right, whatever came before and however it ended.
    pub lenient: bool,
}

const FILE_IO: Sentence = sentence!("Programs could use input.txt and output.txt.");

impl Rules {
    pub fn cpu_time_in(&self, language: &str) -> Duration {
        self.cpu_time_of_languages.get(language).copied().unwrap_or(self.cpu_time)
    }

    /// For the foot of a page, with today's date.
    pub fn footer(&self, locale: &Locale) -> String {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let graded = sentence!(
            "Graded by query {version} on {date} (UTC).",
            version = env!("CARGO_PKG_VERSION"),
            date = &now[.."2024-03-05".len()]
        );
        Vec::from_iter(self.sentences().chain([graded]).map(|one| locale.say(one))).join(" ")
    }

    /// For the end of the index, where [`Self::read`] finds it. It is English in every locale.
    pub(crate) fn record(&self) -> String {
        Vec::from_iter(self.sentences().map(|one| one.english())).join(" ")
    }

    /// From the last [record](Self::record) in an index.
    pub(crate) fn read(index: &str) -> Option<Self> {
        let (_, record) = index.rsplit_once("Limits for each test: ")?;
        let (seconds, rest) = record.split_once(" s of CPU time and ")?;
        let (megabytes, rest) = rest.split_once(" MB of memory.")?;
        Some(Self {
            cpu_time: Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?,
            cpu_time_of_languages: BTreeMap::new(),
            lenient: false,
            megabytes: megabytes.parse().ok()?,
            file_io: rest.trim_start().starts_with(&FILE_IO.english()),
        })
    }

    /// A sentence for each limit that was another before.
    pub(crate) fn changes_since(&self, before: &Self) -> Vec<Sentence> {
        let mut changes = Vec::new();
        if self.cpu_time != before.cpu_time {
            changes.push(sentence!(
                "The time limit is {now} s, but it was {before} s last time.",
                now = self.cpu_time.as_secs_f64(),
                before = before.cpu_time.as_secs_f64()
            ));
        }
        if self.megabytes != before.megabytes {
            changes.push(sentence!(
                "The memory limit is {now} MB, but it was {before} MB last time.",
                now = self.megabytes,
                before = before.megabytes
            ));
        }
        match (before.file_io, self.file_io) {
            (true, false) => changes.push(sentence!("--file-io is off, but it was on last time.")),
            (false, true) => changes.push(sentence!("--file-io is on, but it was off last time.")),
            _ => {}
        }
        changes
    }

    pub(crate) fn of_each_test(&self) -> Sentence {
        sentence!(
            "Limits for each test: {seconds} s of CPU time and {megabytes} MB of memory.",
            seconds = self.cpu_time.as_secs_f64(),
            megabytes = self.megabytes
        )
    }

    fn sentences(&self) -> impl Iterator<Item = Sentence> {
        [self.of_each_test()].into_iter().chain(self.file_io.then_some(FILE_IO))
    }
}
