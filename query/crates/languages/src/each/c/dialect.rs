//! The ways in which a source is read, and its compilation to an object.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use bubble_sandbox::{Ending, Report};

use super::compiler::{Compiler, Family};
use super::precompiled::Precompiled;
use super::{all_headers, visual};
use crate::build::{Setup, Site, words};
use crate::source::{Source, Submission, has_extension};

/// The compiler of a program's own language is always there.
pub struct Compilers {
    pub c: Option<Compiler>,
    pub cpp: Option<Compiler>,
    /// It has the stand-in for `<bits/stdc++.h>`.
    shared: PathBuf,
    visual_header: PathBuf,
    precompiled: Vec<Precompiled>,
}

#[derive(Clone, Copy)]
pub struct Dialect<'a> {
    pub compiler: &'a Compiler,
    /// Without one, the compiler takes its own or the teacher's.
    standard: Option<&'static str>,
    pub is_visual: bool,
    /// Whether the whole library is included before the source.
    has_all_headers: bool,
}

/// A source that was compiled alone.
#[derive(Clone)]
pub struct Object<'a> {
    pub source: Arc<Source>,
    pub dialect: Dialect<'a>,
    pub report: Report,
    /// The copy that the compiler was given, and the name of what it made.
    pub copy: PathBuf,
    pub file: String,
}

impl Object<'_> {
    pub fn is_made(&self) -> bool {
        self.report.ending == Ending::Success
    }
}

impl PartialEq for Dialect<'_> {
    fn eq(&self, other: &Self) -> bool {
        let key =
            |one: &Self| (one.compiler.is_cpp, one.standard, one.is_visual, one.has_all_headers);
        key(self) == key(other)
    }
}

impl Compilers {
    pub fn new(c: Option<Compiler>, cpp: Option<Compiler>, setup: &Setup) -> Result<Self> {
        all_headers::share_stand_in(setup)?;
        let visual_header = setup.share("visual.h", visual::FORCED_HEADER)?;
        let mut compilers =
            Self { c, cpp, shared: setup.shared().into(), visual_header, precompiled: Vec::new() };
        if let Some(cpp) = &compilers.cpp {
            let command =
                [cpp.command(), words(usual(cpp).standard.as_slice()), compilers.last_headers()]
                    .concat();
            compilers.precompiled = Precompiled::all(setup, &command, cpp.family)?;
        }
        Ok(compilers)
    }

    /// In the order to try them in. One that the compiler does not know fails at once.
    pub fn dialects(&self, source: &Source, submission: &Submission) -> Vec<Dialect<'_>> {
        // `.C` holds C on Windows, and C++ elsewhere.
        let may_be_cpp =
            source.name.ends_with(".C") || self.c.as_ref().is_none_or(|c| !c.has_fixed_dialect());
        let is_c = has_extension(&source.path, "c");
        let compilers =
            [self.c.as_ref().filter(|_| is_c), self.cpp.as_ref().filter(|_| !is_c || may_be_cpp)];
        let mut dialects = Vec::new();
        for compiler in compilers.into_iter().flatten() {
            let usual = usual(compiler);
            let with = |standard| Dialect { standard: Some(standard), ..usual };
            dialects.push(usual);
            if compiler.has_fixed_dialect() {
                continue;
            }
            if !compiler.is_cpp {
                dialects.extend([
                    Dialect { is_visual: true, ..usual },
                    with("-std=gnu2x"),
                    with("-std=gnu99"),
                ]);
                continue;
            }
            let has_cpp23 = matches!(
                compiler.family,
                Family::Gcc { major_version: 11.. } | Family::Clang { major_version: 13.. }
            );
            // MinGW 8.1 fails in its own headers as C++17, and C++11 still has `gets`.
            dialects.extend(
                [
                    if has_cpp23 { "-std=gnu++2b" } else { "-std=gnu++2a" },
                    "-std=gnu++14",
                    "-std=gnu++11",
                ]
                .map(with),
            );
            // Visual Studio starts with C++14, in which `byte` and `data` are free names.
            let visual = [
                Dialect { is_visual: true, ..usual },
                Dialect { is_visual: true, ..with("-std=gnu++14") },
            ];
            dialects.push(visual[0]);
            if visual::includes_a_stand_in(submission) || visual::has_void_main(submission) {
                dialects.extend([visual[1], Dialect { has_all_headers: true, ..visual[0] }]);
            }
        }
        dialects
    }

    /// The source in the first of these dialects that compiles it, or else in the one that got furthest.
    pub fn compile<'a>(
        &'a self,
        site: &mut Site,
        source: &Arc<Source>,
        dialects: &[Dialect<'a>],
    ) -> Result<Object<'a>> {
        // The same source may be compiled both as C and as C++.
        let names = |site: &mut Site, dialect: &Dialect| {
            let kind = format!(
                "{}{}",
                if dialect.is_visual { "v." } else { "" },
                if dialect.compiler.is_cpp { "cpp" } else { "c" }
            );
            let text = if dialect.is_visual {
                visual::with_int_main(&source.bytes)
            } else {
                source.bytes.clone()
            };
            anyhow::Ok((
                site.plain_copy(source, &kind, &text)?,
                site.plain_name(source, &format!("{kind}.o")),
            ))
        };
        let (&dialect, report) = site.first_that_compiles(dialects, |site, &dialect| {
            let (copy, file) = names(site, dialect)?;
            let compiler = self.command(site, dialect);
            let arguments = [copy.into(), "-c".into(), "-o".into(), file.into()];
            let is_usual = dialect.compiler.is_cpp && *dialect == usual(dialect.compiler);
            if is_usual && let Some(flags) = Precompiled::flags_for(&self.precompiled, source) {
                let report = site.run(&[&compiler, flags, &arguments].concat())?;
                // No source fails, or gets other messages, because of the precompiled header.
                if report.ending == Ending::Success {
                    return Ok(report);
                }
            }
            site.run(&[&compiler[..], &arguments].concat())
        })?;
        let (copy, file) = names(site, &dialect)?;
        Ok(Object { source: Arc::clone(source), dialect, report, copy, file })
    }

    /// What comes before the source in a command.
    pub fn command(&self, site: &Site, dialect: &Dialect) -> Vec<OsString> {
        let mut command = [dialect.compiler.command(), words(dialect.standard.as_slice())].concat();
        if dialect.compiler.family == Family::Other {
            return command;
        }
        // So `#include <tiles.h>` works too, while `<math.h>` is still the library's.
        command.extend(["-idirafter".into(), site.path(site.main().folder()).into()]);
        command.extend(self.last_headers());
        if dialect.is_visual {
            command.extend(["-idirafter".into(), site.path(visual::STAND_INS).into()]);
            command.extend(["-include".into(), self.visual_header.clone().into()]);
            // A bare `return;` is right in `void main`.
            if dialect.compiler.is_cpp && visual::has_void_main(site.submission) {
                command.push("-fpermissive".into());
            }
        }
        if dialect.has_all_headers {
            command.extend(words(&["-include", all_headers::NAME]));
        }
        command
    }

    fn last_headers(&self) -> Vec<OsString> {
        vec!["-idirafter".into(), self.shared.clone().into()]
    }
}

/// A teacher's compiler gets its own standard first.
fn usual(compiler: &Compiler) -> Dialect<'_> {
    let standard = if compiler.is_cpp { "-std=gnu++17" } else { "-std=gnu17" };
    let standard =
        Some(standard).filter(|_| !compiler.tool.is_given && !compiler.has_fixed_dialect());
    Dialect { compiler, standard, is_visual: false, has_all_headers: false }
}
