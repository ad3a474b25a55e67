//! `<bits/stdc++.h>`, which includes the whole C++ library: a stand-in for libraries that lack it,
//! and a precompiled copy, since reading it takes most of a contest's time.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use bubble_sandbox::{Ending, Scratch};
use tempfile::TempDir;

use super::Toolchains;
use super::dialect::Dialect;
use super::tool::Family;
use crate::source::tokens::{included, tokens};
use crate::source::{Language, Source, Submission};

const NAME: &str = "bits/stdc++.h";

/// Those of C++23, less the deprecated ones.
const STANDARD_HEADERS: &str = "algorithm any array atomic barrier bit bitset cassert cctype cerrno \
    cfenv cfloat charconv chrono cinttypes climits clocale cmath compare complex concepts \
    condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar \
    cwctype deque exception expected filesystem flat_map flat_set format forward_list fstream \
    functional future initializer_list iomanip ios iosfwd iostream istream iterator latch limits \
    list locale map memory memory_resource mutex new numbers numeric optional ostream print queue \
    random ranges ratio regex scoped_allocator semaphore set shared_mutex source_location span \
    sstream stack stdexcept streambuf string string_view system_error thread tuple type_traits \
    typeindex typeinfo unordered_map unordered_set utility valarray variant vector version";

/// The header that is precompiled. It only includes the real one.
const WRAPPER: &str = "all.h";
const PRECOMPILED: &str = "all.h.gch";
const USUAL_CPP: Dialect = Dialect { language: Language::Cpp, flags: &[] };
/// The precompiled header takes 100 to 200 MB, and must leave room for the programs.
const ROOM_TO_PRECOMPILE: u64 = 512 << 20;
/// Precompiling takes as long as it saves on so many sources, for each job that waits meanwhile.
const SOURCES_TO_REPAY: usize = 4;

/// A folder that compilers may read, but not write.
pub struct AllHeaders {
    pub folder: TempDir,
    /// The precompiled file's length and time. Where nothing is confined, a submission could change it.
    stamp: Option<(u64, SystemTime)>,
}

impl AllHeaders {
    /// With the stand-in.
    pub fn new(scratch: &Scratch) -> Result<Self> {
        let folder = scratch.folder()?;
        let include =
            |header| format!("#if __has_include(<{header}>)\n#include <{header}>\n#endif\n");
        let stand_in: String = STANDARD_HEADERS.split(' ').map(include).collect();
        scratch.write(&folder.path().join(NAME), stand_in.as_bytes())?;
        Ok(Self { folder, stamp: None })
    }

    fn files(&self) -> [PathBuf; 2] {
        [WRAPPER, PRECOMPILED].map(|name| self.folder.path().join(name))
    }
}

impl Toolchains<'_> {
    /// Precompiles the header if enough of these submissions can use it.
    pub(super) fn precompile_for(
        &mut self,
        submissions: &[&Submission],
        jobs: usize,
    ) -> Result<()> {
        let can_use =
            |one: &&&Submission| one.language == USUAL_CPP.language && starts_with_it(one.main());
        let users = submissions.iter().filter(can_use).count();
        let repays = users > SOURCES_TO_REPAY * jobs;
        if !repays || !self.runner.scratch.has_room(ROOM_TO_PRECOMPILE) {
            return Ok(());
        }
        let ([wrapper, file], folder) = (self.all_headers.files(), self.all_headers.folder.path());
        self.runner.scratch.write(&wrapper, format!("#include <{NAME}>\n").as_bytes())?;
        let mut command = self.c_compiler(USUAL_CPP, None);
        command.extend(["-x".into(), "c++-header".into(), wrapper.into()]);
        command.extend(["-c".into(), "-o".into(), file.clone().into()]);
        let is_made = self.run_tool(&command, folder, folder)?.ending == Ending::Success;
        self.all_headers.stamp = is_made.then(|| seal(&file)).flatten();
        if self.all_headers.stamp.is_none() {
            let _ = fs::remove_file(file);
        }
        Ok(())
    }

    /// The flags that load the precompiled header, if there is one and it changes nothing here.
    pub(super) fn precompiled_flags(
        &self,
        source: &Source,
        dialect: Dialect,
    ) -> Option<[OsString; 2]> {
        let (stamp, [wrapper, file]) = (self.all_headers.stamp?, self.all_headers.files());
        let fits = dialect == USUAL_CPP && starts_with_it(source) && stamp_of(&file) == Some(stamp);
        match self.tools[&dialect.language].family {
            Family::Gcc { .. } if fits => Some(["-include".into(), wrapper.into()]),
            Family::Clang if fits => Some(["-include-pch".into(), file.into()]),
            _ => None,
        }
    }
}

/// Whether a source includes the header before anything but standard ones. A macro or
/// a pragma before it could change what it means.
fn starts_with_it(source: &Source) -> bool {
    let is_standard = |header: &str| {
        let as_in_cpp = header.strip_suffix(".h").map_or(header.into(), |stem| format!("c{stem}"));
        STANDARD_HEADERS.split(' ').any(|standard| standard == as_in_cpp)
    };
    let text = source.text();
    let headers = tokens(&text, Language::Cpp).into_iter().map(|token| included(token, '<', '>'));
    let first_other = headers.into_iter().find(|header| !header.is_some_and(is_standard));
    // A backslash at the end of a comment would hide the next line.
    first_other == Some(Some(NAME))
        && text.split(NAME).next().is_some_and(|before| !before.contains('\\'))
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

    #[test]
    fn only_a_source_that_starts_with_the_header_gets_it_precompiled() {
        for (source, is_fit) in [
            ("// Ann\n#include<bits/stdc++.h>\n#define int long long", true),
            ("#include <iostream>\n#include <math.h>\n#include <bits/stdc++.h>", true),
            ("// C:\\\n#include <bits/stdc++.h>", false),
            ("#define NDEBUG\n#include <bits/stdc++.h>", false),
            ("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>", false),
            ("#include <teachers.h>\n#include <bits/stdc++.h>", false),
            ("// #include <bits/stdc++.h>\n#include <cstdio>\nint y1, count;", false),
        ] {
            let submission = Submission::of_text("a.cpp", source.as_bytes());
            assert_eq!(starts_with_it(submission.main()), is_fit, "{source}");
        }
    }
}
