//! The limits of a grading, which every page states.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, SystemTime};

use bubble_locale::{Locale, Sentence, sentence};
use serde::{Deserialize, Serialize};

/// The results' state holds these fields, under these names.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rules {
    pub cpu_time: Duration,
    /// The languages that have another limit, by their titles, such as `Python`.
    pub cpu_time_of_languages: BTreeMap<String, Duration>,
    pub megabytes: u64,
    pub file_io: bool,
    /// Whether a run passes if its last number is right, whatever came before and however it ended.
    pub lenient: bool,
}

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
        let file_io =
            self.file_io.then_some(sentence!("Programs could use input.txt and output.txt."));
        let lenient =
            self.lenient.then_some(sentence!("A run passed if its last number was right."));
        let rest = file_io.into_iter().chain(lenient).chain([graded]).map(|one| locale.say(one));
        format!("{} {}", self.of_each_test(locale), Vec::from_iter(rest).join(" "))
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
        let languages =
            self.cpu_time_of_languages.keys().chain(before.cpu_time_of_languages.keys());
        for language in BTreeSet::from_iter(languages) {
            let [now, before] = [self, before].map(|rules| rules.cpu_time_in(language));
            if now != before {
                changes.push(sentence!(
                    "The time limit for {language} is {now} s, but it was {before} s last time.",
                    language = language,
                    now = now.as_secs_f64(),
                    before = before.as_secs_f64()
                ));
            }
        }
        if self.megabytes != before.megabytes {
            changes.push(sentence!(
                "The memory limit is {now} MB, but it was {before} MB last time.",
                now = self.megabytes,
                before = before.megabytes
            ));
        }
        let switches = [
            ("--file-io", before.file_io, self.file_io),
            ("--lenient", before.lenient, self.lenient),
        ];
        for (option, before, now) in switches {
            match (before, now) {
                (true, false) => changes
                    .push(sentence!("{option} is off, but it was on last time.", option = option)),
                (false, true) => changes
                    .push(sentence!("{option} is on, but it was off last time.", option = option)),
                _ => {}
            }
        }
        changes
    }

    /// Every limit, with each language's own.
    pub(crate) fn of_each_test(&self, locale: &Locale) -> String {
        let general = sentence!(
            "Limits for each test: {seconds} s of CPU time and {megabytes} MB of memory.",
            seconds = self.cpu_time.as_secs_f64(),
            megabytes = self.megabytes
        );
        let own = self.cpu_time_of_languages.iter().map(|(language, time)| {
            sentence!(
                "For {language}, the time limit is {seconds} s.",
                language = language,
                seconds = time.as_secs_f64()
            )
        });
        Vec::from_iter([general].into_iter().chain(own).map(|one| locale.say(one))).join(" ")
    }
}
