//! Builds a program as its author may have. The real linker decides what it needs.
//!
//! 1. The main source alone, with the files that it includes.
//! 2. With the other sources of its project that compile, all together, as an editor does.
//! 3. With an archive of all the others, from which the linker takes what is missing.

use std::collections::HashSet;
use std::ffi::OsString;
use std::sync::Arc;

use anyhow::{Result, ensure};
use bubble_locale::sentence;
use bubble_sandbox::{Ending, Report};

use super::compiler::Compiler;
use super::dialect::{Compilers, Dialect, Object};
use super::{all_headers, own_headers, visual, warnings};
use crate::build::{Bench, Compiled, Site, Start, Toolchain, program_file, words};
use crate::source::Source;

/// Before an archive, these keep it from giving an old lesson's `log2` in the place of the library's.
const LIBRARY_FIRST: &[&str] =
    if cfg!(target_os = "linux") { &["-Wl,--no-as-needed", "-lm", "-lc"] } else { &["-lm"] };

impl Toolchain for Compilers {
    fn build(&self, bench: &mut Bench) -> Result<()> {
        let mut code = bench.whole_folder();
        code.retain(|file| file.origin.is_none() || bench.submission.has(file));
        self.build_among(bench, code.clone())?;
        // `#include "math.h"` may mean the library's, though an old lesson has that name.
        let hides_a_header =
            |file: &Arc<Source>| all_headers::is_standard(&file.file_name().to_lowercase());
        if !bench.is_done() && bench.submission.sources.iter().any(hides_a_header) {
            code.retain(|file| !hides_a_header(file));
            self.build_among(bench, code)?;
        }
        Ok(())
    }
}

impl Compilers {
    fn build_among(&self, bench: &mut Bench, files: Vec<Arc<Source>>) -> Result<()> {
        let mut site = bench.site(files)?;
        site.copy_files()?;
        own_headers::forward(&site)?;
        visual::write_stand_ins(&site)?;
        let source = Arc::clone(site.main());
        let mut dialects = self.dialects(&source, bench.submission);
        let main = self.compile(&mut site, &source, &dialects)?;
        if !main.is_made() {
            return bench.offer(&site, refusal(main.report, vec![source]));
        }
        let mut linking = Linking {
            compilers: self,
            site,
            main,
            parts: Vec::new(),
            tried: HashSet::new(),
            links: 0,
        };
        linking.try_each_way(bench)?;

        // C compiles a call of `getch`, and C++ a function `_tmain`. Only the linker finds them wanting.
        dialects.retain(|dialect| dialect.is_visual);
        if !bench.has_program() && !linking.main.dialect.is_visual && !dialects.is_empty() {
            let main = self.compile(&mut linking.site, &source, &dialects)?;
            if main.is_made() {
                Linking { main, parts: Vec::new(), ..linking }.try_each_way(bench)?;
            }
        }
        Ok(())
    }
}

/// The programs that are made of one main object.
struct Linking<'a> {
    compilers: &'a Compilers,
    site: Site<'a>,
    main: Object<'a>,
    /// The other sources so far, also those that did not compile.
    parts: Vec<Object<'a>>,
    /// The objects of each program that was offered.
    tried: HashSet<Vec<String>>,
    /// It numbers the files that are made.
    links: usize,
}

impl<'a> Linking<'a> {
    fn try_each_way(&mut self, bench: &mut Bench) -> Result<()> {
        let links_alone = self.link(bench, &[], &[])?;
        let submission = self.site.submission;
        let is_apart = |source: &Arc<Source>| !submission.has(source) && source.is_copied();
        let (mut programs, mut others): (Vec<_>, Vec<_>) =
            submission.others().into_iter().filter(is_apart).partition(|source| source.has_main);
        // Without a `main` of its own, it would be given another program's.
        programs.retain(|_| submission.main().has_main);
        if bench.is_done() || others.is_empty() && (links_alone || programs.is_empty()) {
            return Ok(());
        }
        // A header's own source comes first, as an old copy may define the same names.
        let has_its_header = |source: &Source| {
            submission
                .sources
                .iter()
                .any(|header| header.file_stem().eq_ignore_ascii_case(source.file_stem()))
        };
        others.sort_by_key(|source| !has_its_header(source));
        self.compile_parts(&others)?;

        let project = submission.project();
        let mut names = HashSet::new();
        let mut together = self.made_parts();
        together.retain(|part| {
            project.iter().any(|one| one.number == part.source.number)
                && names.insert(part.source.file_name().to_owned())
        });
        // One of them may be a leftover that spoils the link, and another needed though nothing calls it.
        if !together.is_empty() && !self.link_together(bench, &together)? && together.len() > 1 {
            for part in together.chunks(1) {
                self.link_together(bench, part)?;
            }
        }

        let mut members = self.made_parts();
        let links = self.link_with_archive(bench, &members)?;
        // Of two sources that define the same, the linker takes the first.
        if members.len() > 1 {
            members.reverse();
            self.link_with_archive(bench, &members)?;
        }
        // A part may have a `main` of its own, under `#ifdef TEST`.
        if !links && !links_alone && !programs.is_empty() && !bench.is_done() {
            self.compile_parts(&programs)?;
            self.link_with_archive(bench, &self.made_parts())?;
        }
        Ok(())
    }

    /// A C++ program may declare the functions of a `.c` file as C or as C++, so that is compiled as both.
    fn compile_parts(&mut self, sources: &[Arc<Source>]) -> Result<()> {
        let program = self.main.dialect;
        for source in sources {
            let dialects = self.compilers.dialects(source, self.site.submission);
            let in_language = |is_cpp: bool| {
                let mut own = dialects.iter().copied().filter(|one| one.compiler.is_cpp == is_cpp);
                let first = own
                    .next()
                    .map(|usual| if program.compiler.is_cpp == is_cpp { program } else { usual });
                Vec::<Dialect>::from_iter(
                    first.into_iter().chain(own.find(|one| one.is_visual && Some(*one) != first)),
                )
            };
            for dialects in [program.compiler.is_cpp, !program.compiler.is_cpp].map(in_language) {
                if !dialects.is_empty() {
                    let part = self.compilers.compile(&mut self.site, source, &dialects)?;
                    let is_enough = part.is_made() && !program.compiler.is_cpp;
                    self.parts.push(part);
                    if is_enough {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn made_parts(&self) -> Vec<Object<'a>> {
        self.parts.iter().filter(|part| part.is_made()).cloned().collect()
    }

    fn link_together(&mut self, bench: &mut Bench, parts: &[Object<'a>]) -> Result<bool> {
        let files = Vec::from_iter(parts.iter().map(|part| part.file.clone().into()));
        Ok(bench.is_done() || self.link(bench, parts, &files)?)
    }

    /// Tries the library before the archive, and then after it. Returns whether either links.
    fn link_with_archive(&mut self, bench: &mut Bench, members: &[Object<'a>]) -> Result<bool> {
        if bench.is_done() {
            return Ok(true);
        }
        if members.is_empty() {
            return self.link(bench, &[], &[]);
        }
        let archive = format!("others_{}.a", self.links);
        self.site.show_as(&archive, "");
        let mut command = vec![
            self.main.dialect.compiler.archiver()?.into(),
            "qcs".into(),
            OsString::from(&archive),
        ];
        command.extend(members.iter().map(|member| member.file.clone().into()));
        ensure!(
            self.site.run(&command)?.ending != Ending::CannotStart,
            "a program of several C or C++ sources needs ar; install it (the package binutils on Debian and Ubuntu)"
        );
        // With `-t` twice, the linker prints the members that it takes.
        let archive = words(&[&archive, "-Wl,-t,-t"]);
        let links = self.link(bench, members, &[words(LIBRARY_FIRST), archive.clone()].concat())?;
        Ok(bench.is_done() || self.link(bench, members, &archive)? || links)
    }

    /// Links the main object with `inputs`, which offer these `parts`. Returns whether that makes a program.
    fn link(
        &mut self,
        bench: &mut Bench,
        parts: &[Object<'a>],
        inputs: &[OsString],
    ) -> Result<bool> {
        self.links += 1;
        let program = program_file(&format!("solution_{}", self.links));
        let all = [&[self.main.file.clone().into()], inputs].concat();
        let mut report =
            self.site.run(&linker(&self.main, parts).link(&all, &program, self.site.memory()))?;
        let trace = String::from_utf8_lossy(&std::mem::take(&mut report.output)).into_owned();
        let is_taken = |part: &&Object| {
            inputs.iter().any(|input| *input == *part.file) || trace.contains(&part.file)
        };
        let taken = Vec::from_iter([&self.main].into_iter().chain(parts.iter().filter(is_taken)));
        let mut sources = Vec::from_iter(taken.iter().map(|object| Arc::clone(&object.source)));

        if report.ending != Ending::Success {
            if let Some(broken) = self.broken_part_with_what_is_missed(&report) {
                report = broken.report.clone();
                sources.push(Arc::clone(&broken.source));
            }
            return bench.offer(&self.site, refusal(report, sources)).map(|()| false);
        }
        let mut objects = Vec::from_iter(taken.iter().map(|object| object.file.clone()));
        objects.sort();
        if self.tried.insert(objects) {
            let messages =
                Vec::from_iter(taken.iter().flat_map(|object| object.report.errors.clone()));
            report.errors =
                warnings::telling(&messages, self.site.path("").as_os_str().as_encoded_bytes());
            let start = Some(self.start(&program, &taken));
            bench.offer(&self.site, Compiled { report, sources, start })?;
        }
        Ok(true)
    }

    /// A source that did not compile, and has a name that the linker misses. Its errors say more.
    fn broken_part_with_what_is_missed(&self, linker: &Report) -> Option<&Object<'a>> {
        let missed = self.site.missing_names(linker);
        self.parts.iter().find(|part| {
            let never_compiled = self
                .parts
                .iter()
                .all(|other| other.source.number != part.source.number || !other.is_made());
            let text = part.source.text();
            let tokens = self.site.submission.language.notation.tokens(&text);
            never_compiled && missed.iter().any(|name| name != "main" && tokens.contains(&&**name))
        })
    }

    fn start(&self, program: &str, objects: &[&Object]) -> Start {
        let submission = self.site.submission;
        let has_void_main = visual::has_void_main(submission);
        let is_visual = has_void_main
            || visual::pauses(submission)
            || objects.iter().any(|object| object.dialect.is_visual);
        let note = sentence!(
            "This program is not standard {language}: it relies on Visual C++ or on Windows, and other judges may refuse it.",
            language = submission.language.title()
        );
        let uses = |word| objects.iter().any(|object| object.source.text().contains(word));
        Start {
            command: vec![self.site.path(program).into()],
            note: is_visual.then_some(note),
            has_no_exit_code: has_void_main,
            shares_memory: uses("sem_open") || uses("shm_open"),
            checked: self.with_checks(objects),
            ..Start::default()
        }
    }

    /// The main source is compiled again, and so are the parts in its dialect.
    fn with_checks(&self, objects: &[&Object]) -> Option<[Vec<OsString>; 2]> {
        let dialect = &self.main.dialect;
        let checked = program_file(&format!("checked_{}", self.links));
        let mut command =
            [self.compilers.command(&self.site, dialect), dialect.compiler.checks()?].concat();
        command.extend(objects.iter().map(|object| match object.dialect == *dialect {
            true => OsString::from(&object.copy),
            false => OsString::from(&object.file),
        }));
        command.extend(words(&["-o", &checked, "-lm"]));
        Some([command, vec![self.site.path(checked).into()]])
    }
}

/// That of C++ links C too.
fn linker<'a>(main: &Object<'a>, parts: &[Object<'a>]) -> &'a Compiler {
    let mut compilers = parts.iter().map(|part| part.dialect.compiler);
    compilers.find(|compiler| compiler.is_cpp).unwrap_or(main.dialect.compiler)
}

fn refusal(report: Report, sources: Vec<Arc<Source>>) -> Compiled {
    Compiled { report, sources, start: None }
}
