//! `<bits/stdc++.h>`, which includes the whole C++ library, and a stand-in for libraries that lack it.

use anyhow::Result;

use crate::build::Setup;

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

pub fn share_stand_in(setup: &Setup) -> Result<()> {
    let include = |header| format!("#if __has_include(<{header}>)\n#include <{header}>\n#endif\n");
    setup.share(NAME, &String::from_iter(STANDARD_HEADERS.split(' ').map(include))).map(drop)
}

/// Whether the library has this header, as it has `vector`, `cmath` and `math.h`.
pub fn is_standard(header: &str) -> bool {
    let as_in_cpp = header.strip_suffix(".h").map_or(header.into(), |stem| format!("c{stem}"));
    STANDARD_HEADERS.split(' ').any(|standard| standard == as_in_cpp)
}
