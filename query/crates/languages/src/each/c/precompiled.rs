//! Headers that are compiled once for a whole class, since reading them takes most of a compilation.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::all_headers::{self, is_standard};
use super::compiler::Family;
use super::own_headers::included;
use crate::build::{Setup, words};
use crate::source::Source;
use crate::source::tokens::offset;

/// Nearly every C++ source starts with one of these. The first holds the second.
const HEADERS: [&str; 2] = [all_headers::NAME, "iostream"];

/// A precompiled header takes up to 200 MB, and must leave room for the programs.
const ROOM_TO_PRECOMPILE: u64 = 512 << 20;
/// Precompiling takes as long as it saves on so many sources, for each job that waits meanwhile.
const SOURCES_TO_REPAY: usize = 4;

pub struct Precompiled {
    header: &'static str,
    file: PathBuf,
    /// The flags that load it.
    flags: Vec<OsString>,
    /// The file's length and time. Where nothing is confined, a submission could change it.
    stamp: (u64, SystemTime),
}

impl Precompiled {
    /// Those that enough submissions can use. `compiler` has the flags of the usual dialect.
    pub fn all(setup: &Setup, compiler: &[OsString], family: Family) -> Result<Vec<Self>> {
        let starts = Vec::from_iter(setup.submissions.iter().map(|one| leading_header(one.main())));
        let users = |header| starts.iter().filter(|&&start| start == Some(header)).count();
        let repaid = HEADERS.into_iter().filter(|&one| users(one) > SOURCES_TO_REPAY * setup.jobs);
        repaid.filter_map(|header| Self::new(header, setup, compiler, family).transpose()).collect()
    }

    fn new(
        header: &'static str,
        setup: &Setup,
        compiler: &[OsString],
        family: Family,
    ) -> Result<Option<Self>> {
        if !setup.runner.scratch.has_room(ROOM_TO_PRECOMPILE) {
            return Ok(None);
        }
        let wrapper =
            setup.share(&format!("precompiled/{header}.h"), &format!("#include <{header}>\n"))?;
        let file = wrapper.with_extension("h.gch");
        let flags = match family {
            Family::Gcc { .. } => vec!["-include".into(), wrapper.clone().into()],
            Family::Clang { .. } => vec!["-include-pch".into(), file.clone().into()],
            Family::Other => return Ok(None),
        };
        let command = [
            compiler,
            &words(&["-c", "-x", "c++-header"]),
            &[wrapper.into(), "-o".into(), file.clone().into()],
        ];
        let stamp = setup.prepare(&command.concat()).then(|| seal(&file)).flatten();
        if stamp.is_none() {
            let _ = fs::remove_file(&file);
        }
        Ok(stamp.map(|stamp| Self { header, file, flags, stamp }))
    }

    /// The flags that load the one of `all` which changes nothing in this source.
    pub fn flags_for<'a>(all: &'a [Self], source: &Source) -> Option<&'a [OsString]> {
        let header = leading_header(source)?;
        let one = all.iter().find(|one| one.header == header)?;
        (stamp_of(&one.file) == Some(one.stamp)).then_some(&one.flags)
    }
}

/// The first of [`HEADERS`] that a source includes before anything but standard headers. A macro or a
/// pragma before it could change what it means.
fn leading_header(source: &Source) -> Option<&'static str> {
    let text = source.text();
    let tokens = source.language()?.notation.tokens(&text);
    let is_harmless = |header: &&str| is_standard(header) || HEADERS.contains(header);
    let (mut leading, mut end) = (Vec::new(), 0);
    for token in tokens {
        let Some(header) = included(token, '<', '>').filter(is_harmless) else { break };
        // A backslash at the end of a comment would hide the next line.
        let start = offset(token, &text);
        if text[end..start].contains('\\') {
            break;
        }
        leading.push(header);
        end = start;
    }
    HEADERS.into_iter().find(|header| leading.contains(header))
}

/// Makes a file read-only, and returns its stamp.
fn seal(file: &Path) -> Option<(u64, SystemTime)> {
    // Windows would refuse to remove it afterwards.
    if cfg!(unix) {
        let mut permissions = file.metadata().ok()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(file, permissions).ok()?;
    }
    stamp_of(file)
}

fn stamp_of(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::each::c::CPP;
    use crate::source::Submission;

    #[test]
    fn only_a_header_that_a_source_starts_with_is_precompiled_for_it() {
        let [all, streams] = HEADERS.map(Some);
        for (source, header) in [
            ("// Red\n#include<bits/stdc++.h>\n#define int long long", all),
            ("#include <iostream>\n#include <math.h>\n#include <bits/stdc++.h>", all),
            ("#include <vector>\n#include <iostream>\nint y1, count;", streams),
            ("#include <iostream>\n#define NDEBUG\n#include <bits/stdc++.h>", streams),
            ("#include <iostream> // C:\\\n#include <bits/stdc++.h>", streams),
            ("// C:\\\n#include <bits/stdc++.h>", None),
            ("#define NDEBUG\n#include <bits/stdc++.h>", None),
            ("#define _GLIBCXX_DEBUG\n#include <iostream>", None),
            ("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>", None),
            ("#include <teachers.h>\n#include <bits/stdc++.h>", None),
            ("// #include <bits/stdc++.h>\n#include <cstdio>\nint y1, count;", None),
        ] {
            let submission = Submission::of_text(CPP.language, source);
            assert_eq!(leading_header(submission.main()), header, "{source}");
        }
    }
}
