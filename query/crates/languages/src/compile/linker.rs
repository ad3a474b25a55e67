//! Finds the sources of a C or C++ program as a linker would. Each is compiled alone, and `nm` tells
//! what it defines and what it needs.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};
use bubble_sandbox::{Ending, Report};
use bubble_text::shown;

use super::c;
use super::dialect::Dialect;
use super::workshop::{Workshop, program_file};
use crate::source::tokens::tokens;
use crate::source::{Language, Source, Submission};

/// The sources that were compiled so far, by their number and dialect.
pub type Objects = BTreeMap<(usize, Dialect), Rc<Object>>;

pub struct Object {
    source: Arc<Source>,
    language: Language,
    report: Report,
    /// From a program's folder.
    path: PathBuf,
    defines: HashSet<String>,
    needs: Vec<String>,
}

impl Workshop<'_> {
    /// The sources that may well belong to the program are offered first, and all only if something
    /// is still undefined. So an unused library is never compiled.
    pub(super) fn compile_and_link(
        &mut self,
        submission: &mut Submission,
        dialect: Dialect,
    ) -> Result<Report> {
        self.forward_headers(submission.main(), &submission.folder);
        let (all, likely) = other_sources(submission);
        let report = self.link(submission, dialect, &all[..likely])?;
        let is_undefined = String::from_utf8_lossy(&report.errors).contains("ndefined");
        if report.ending == Ending::Failure && is_undefined && likely < all.len() {
            return self.link(submission, dialect, &all);
        }
        Ok(report)
    }

    fn link(
        &mut self,
        submission: &mut Submission,
        dialect: Dialect,
        others: &[Arc<Source>],
    ) -> Result<Report> {
        let main = Arc::clone(submission.main());
        let output = c::output_arguments(&program_file(), self.toolchains.memory);
        if others.is_empty() {
            return self.run_compiler(&main, &main, dialect, &output);
        }
        let first = self.object(&main, dialect, &main)?;
        if !first.is_made() {
            return Ok(first.report.clone());
        }
        let mut offered = Vec::new();
        let mut broken = Vec::new();
        for source in others {
            self.forward_headers(source, &submission.folder);
            let objects = self.objects_for(source, dialect, &main)?;
            if !objects.iter().any(|object| object.is_made()) {
                broken.extend(objects.first().cloned());
            }
            offered.extend(objects.into_iter().filter(|object| !object.has_main()));
        }

        let taken = needed(first, &offered);
        let language = taken.iter().map(|object| object.language).max().unwrap_or(dialect.language);
        let mut command = c::linker(&self.toolchains.tools[&language]);
        command.extend(taken.iter().map(|object| OsString::from(&object.path)).chain(output));
        let mut report = self.run(command, &main)?;
        taken.iter().for_each(|object| submission.add(&object.source));
        if report.ending == Ending::Success {
            report.errors =
                Vec::from_iter(taken.iter().flat_map(|object| object.report.errors.clone()));
        } else if let Some(cause) = broken.iter().find(|object| may_define(&object.source, &report))
        {
            // What is undefined is in a source that did not compile, so its errors say more.
            submission.add(&cause.source);
            return Ok(cause.report.clone());
        }
        Ok(report)
    }

    /// The source in the first dialect of each language that compiles it, after the failures. A C++
    /// program may declare the functions of a `.c` file as C or as C++.
    fn objects_for(
        &mut self,
        source: &Arc<Source>,
        program: Dialect,
        main: &Source,
    ) -> Result<Vec<Rc<Object>>> {
        let own = source.language().unwrap_or(program.language);
        let mut dialects = self.toolchains.dialects(source, own);
        if program.language == Language::Cpp {
            dialects.insert(usize::from(own == Language::C).min(dialects.len()), program);
        }
        let mut objects = Vec::<Rc<Object>>::new();
        for dialect in dialects {
            let makes_it_needless = |object: &Rc<Object>| {
                object.is_made()
                    && (object.language == dialect.language || program.language == Language::C)
            };
            if !objects.iter().any(makes_it_needless) {
                objects.push(self.object(source, dialect, main)?);
            }
        }
        Ok(objects)
    }

    fn object(
        &mut self,
        source: &Arc<Source>,
        dialect: Dialect,
        main: &Source,
    ) -> Result<Rc<Object>> {
        if let Some(object) = self.objects.get(&(source.number, dialect)) {
            return Ok(Rc::clone(object));
        }
        let name = self.plain_name(source, &format!("{}.o", self.objects.len()));
        let path =
            Path::new("..").join(self.folder_of(main).file_name().unwrap_or_default()).join(&name);
        self.renamed.push((shown(&path), source.name.clone()));
        let report = match source.past_limit {
            Some(_) => Report { ending: Ending::Failure, ..Report::default() },
            None => {
                self.run_compiler(source, main, dialect, &["-c", "-o", &name].map(OsString::from))?
            }
        };
        let (mut defines, mut needs) = (HashSet::new(), Vec::new());
        if report.ending == Ending::Success {
            let nm = self.toolchains.tools[&dialect.language].nm();
            let listed = self.run(vec![nm, "-g".into(), "-P".into(), name.into()], main)?;
            ensure!(
                listed.ending != Ending::CannotStart,
                "a program of several C or C++ sources needs nm; install it (the package binutils on Debian and Ubuntu)"
            );
            // Such as `score T 0 1f` and `printf U`. The weak `w` and `v` may stay undefined.
            for line in String::from_utf8_lossy(&listed.output).lines() {
                match Vec::from_iter(line.split_whitespace())[..] {
                    [name, "U", ..] => needs.push(name.into()),
                    [name, kind, ..] if kind != "w" && kind != "v" => {
                        _ = defines.insert(name.into())
                    }
                    _ => {}
                }
            }
        }
        let (source, language) = (Arc::clone(source), dialect.language);
        let object = Rc::new(Object { source, language, report, path, defines, needs });
        self.objects.insert((object.source.number, dialect), Rc::clone(&object));
        Ok(object)
    }

    fn run_compiler(
        &mut self,
        source: &Source,
        main: &Source,
        dialect: Dialect,
        output: &[OsString],
    ) -> Result<Report> {
        let copy = self.plain_copy(source, dialect.language.extensions()[0])?;
        let compiler = self.toolchains.c_compiler(dialect, Some(&copy.with_file_name("")));
        let arguments = &[&[copy.into()], output].concat();
        if let Some(flags) = self.toolchains.precompiled_flags(source, dialect) {
            let report = self.run([&compiler[..], &flags, arguments].concat(), main)?;
            // No source fails, or gets other messages, because of the precompiled header.
            if report.ending == Ending::Success {
                return Ok(report);
            }
        }
        self.run([&compiler[..], arguments].concat(), main)
    }
}

impl Object {
    fn is_made(&self) -> bool {
        self.report.ending == Ending::Success
    }

    /// macOS puts an underscore before each name.
    fn has_main(&self) -> bool {
        self.defines.contains("main") || self.defines.contains("_main")
    }
}

/// The C and C++ sources that the program does not include, and how many of them, at the start, may
/// well belong to it. A header's own source comes first, as an old copy may define the same names.
fn other_sources(submission: &Submission) -> (Vec<Arc<Source>>, usize) {
    let main = submission.main();
    let is_other = |source: &&Arc<Source>| {
        source.language().is_some_and(Language::is_c_or_cpp) && source.number != main.number
    };
    let has_its_header = |source: &Source| {
        let mut headers = submission.sources.iter().filter(|header| header.language().is_none());
        headers.any(|header| header.file_stem().eq_ignore_ascii_case(source.file_stem()))
    };
    let is_likely = |source: &Source| {
        !source.has_main && (has_its_header(source) || source.path.parent() == main.path.parent())
    };
    let mut others = Vec::from_iter(submission.folder.files.iter().filter(is_other).cloned());
    others.sort_by_key(|source| {
        (!is_likely(source), !has_its_header(source), main.distance_to(source))
    });
    let likely = others.iter().take_while(|source| is_likely(source)).count();
    (others, likely)
}

/// `first`, and for each name that is still undefined, the first object that defines it.
fn needed(first: Rc<Object>, offered: &[Rc<Object>]) -> Vec<Rc<Object>> {
    let mut taken = vec![first];
    let mut next = 0;
    while let Some(object) = taken.get(next).cloned() {
        for name in &object.needs {
            let defines_it = |object: &&Rc<Object>| object.defines.contains(name);
            if !taken.iter().any(|object| defines_it(&object)) {
                taken.extend(offered.iter().find(defines_it).cloned());
            }
        }
        next += 1;
    }
    taken
}

/// Whether a source has a name that the linker missed, as `score` in "undefined reference to
/// `Game::score(long)'". Of one that was never read, nothing is known.
fn may_define(source: &Source, linker: &Report) -> bool {
    let message = String::from_utf8_lossy(&linker.errors);
    let quoted = message.lines().filter_map(|line| {
        let on_macos = || line.strip_suffix("\", referenced from:");
        line.split_once("undefined ").map(|(_, name)| name).or_else(on_macos)
    });
    let names = HashSet::<&str>::from_iter(quoted.filter_map(|name| {
        let name = name.split(['(', '[']).next()?.trim_end_matches('\'');
        name.rsplit([':', '`', ' ', '"']).next().filter(|&name| name != "main")
    }));
    let text = source.text();
    source.past_limit.is_some() && text.is_empty()
        || tokens(&text, Language::Cpp).iter().any(|token| names.contains(token))
}
