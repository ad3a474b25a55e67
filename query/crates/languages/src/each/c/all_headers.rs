//! `<bits/stdc++.h>`, which includes the whole C++ library: a stand-in for libraries that lack it,
//! and a precompiled copy, since reading it takes most of a contest's time.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::compiler::Family;
use super::own_headers::included;
use crate::build::{Setup, words};
use crate::source::Source;

pub const NAME: &str = "bits/stdc++.h";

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

/// The precompiled header takes 100 to 200 MB, and must leave room for the programs.
const ROOM_TO_PRECOMPILE: u64 = 512 << 20;
/// Precompiling takes as long as it saves on so many sources, for each job that waits meanwhile.
const SOURCES_TO_REPAY: usize = 4;

pub struct Precompiled {
    file: PathBuf,
    /// The flags that load it.
    flags: Vec<OsString>,
    /// The file's length and time. Where nothing is confined, a submission could change it.
    stamp: (u64, SystemTime),
}

pub fn share_stand_in(setup: &Setup) -> Result<()> {
    let include = |header| format!("#if __has_include(<{header}>)\n#include <{header}>\n#endif\n");
    setup.share(NAME, &String::from_iter(STANDARD_HEADERS.split(' ').map(include))).map(drop)
}

/// Whether the library has this header, as it has `vector`, `cmath` and `math.h`.
pub fn is_standard(header: &str) -> bool {
    let as_in_cpp = header.strip_suffix(".h").map_or(header.into(), |stem| format!("c{stem}"));
    STANDARD_HEADERS.split(' ').any(|standard| standard == as_in_cpp)
}

impl Precompiled {
    /// There is none unless enough submissions can use it. `compiler` has the flags of the usual dialect.
    pub fn new(setup: &Setup, compiler: &[OsString], family: Family) -> Result<Option<Self>> {
        let users = setup.submissions.iter().filter(|one| starts_with_it(one.main())).count();
        if users <= SOURCES_TO_REPAY * setup.jobs
            || !setup.runner.scratch.has_room(ROOM_TO_PRECOMPILE)
        {
            return Ok(None);
        }
        let wrapper = setup.share("all.h", &format!("#include <{NAME}>\n"))?;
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
        Ok(stamp.map(|stamp| Self { file, flags, stamp }))
    }

    /// The flags that load it, if it changes nothing in this source.
    pub fn flags_for(&self, source: &Source) -> Option<&[OsString]> {
        (starts_with_it(source) && stamp_of(&self.file) == Some(self.stamp)).then_some(&self.flags)
    }
}

/// Whether a source includes the header before anything but standard ones. A macro or
/// a pragma before it could change what it means.
fn starts_with_it(source: &Source) -> bool {
    let text = source.text();
    let tokens =
        source.language().map(|language| language.notation.tokens(&text)).unwrap_or_default();
    let mut headers = tokens.into_iter().map(|token| included(token, '<', '>'));
    // A backslash at the end of a comment would hide the next line.
    headers.find(|header| !header.is_some_and(is_standard)) == Some(Some(NAME))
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
    use crate::each::c::CPP;
    use crate::source::Submission;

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
            let submission = Submission::of_text(CPP.language, source);
            assert_eq!(starts_with_it(submission.main()), is_fit, "{source}");
        }
    }
}
