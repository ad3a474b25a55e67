//! The real compilers. `make test-languages` runs these.

mod classes;
mod compilers;
mod dialects;
mod failures;
mod kits;
#[cfg(unix)]
mod laws;
mod locales;
mod projects;
mod right_programs;
mod runtimes;
#[cfg(unix)]
mod wrapped_compiler;

use std::collections::BTreeSet;

use crate::Home;

impl Home {
    /// Grades a small class on 2048, whose only test has the answer 64. Each contestant's name
    /// starts with the verdict that they should get.
    #[track_caller]
    fn assert_labels(&self, options: &str) {
        self.run(&format!("contest class --out out --tests tests --problem 2048 {options}"))
            .exits(0);
        let standings = crate::rows(&self.read("out/standings.csv"));
        assert_eq!(standings.len(), std::fs::read_dir(self.path("class")).unwrap().count());
        let wrong = standings.iter().filter(|row| row[1].split(' ').next() != Some(&row[7]));
        let wrong = Vec::from_iter(wrong.map(|row| (&row[1], self.verdicts().remove(&row[1]))));
        assert!(wrong.is_empty(), "{options}: {wrong:#?}");
    }

    /// The number of languages that the pages name.
    fn languages_tried(&self) -> usize {
        let pages = self.files("out/contestants");
        let titles = pages.values().flat_map(|page| page.split("</bdi> <small>").skip(1));
        BTreeSet::from_iter(titles.map(|rest| rest.split(['<', ',']).next())).len()
    }
}
