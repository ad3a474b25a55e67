//! What the program asks of the system that it runs on.

use std::fs::File;
use std::io;
use std::num::NonZero;
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// What to press at a terminal.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// Standard input, without a buffer.
pub fn stdin() -> io::Result<File> {
    let file = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    // A larger pipe lets its writer run ahead. Anything but a pipe just refuses.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
    Ok(file)
}

/// Standard input, unless the program was started without one.
pub fn stdin_unless_closed() -> io::Result<File> {
    if WAS_CLOSED.load(Relaxed) { Err(io::Error::other("it is closed")) } else { stdin() }
}

static WAS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Rust opens `/dev/null` in place of a closed standard input, so this looks before it does.
#[cfg(unix)]
#[used]
// SAFETY: the loader calls each function in this section before `main`. This one needs no runtime.
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static LOOK_AT_STDIN: extern "C" fn() = {
    extern "C" fn look() {
        // SAFETY: this only asks for a descriptor's flags.
        WAS_CLOSED.store(unsafe { libc::fcntl(0, libc::F_GETFD) } < 0, Relaxed);
    }
    look
};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// As many of these threads as a limit on address space leaves room for. Judges set such limits.
pub fn threads_that_fit(threads: usize) -> usize {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        // SAFETY: it takes two integers. Left alone, glibc reserves 64 MiB for each thread's heap.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
        // A thread needs a few MiB. The rest is left for the table.
        return threads.min(1 + (limit >> 27) as usize);
    }
    threads
}

/// The files that these words stand for. Only Windows leaves `*` and `?` to the program.
pub fn expand_wildcards(words: &[PathBuf]) -> Vec<PathBuf> {
    #[cfg(windows)]
    return Vec::from_iter(words.iter().flat_map(|word| {
        // Brackets are common in names, and no wildcards in `cmd`.
        let pattern = word
            .to_str()
            .filter(|text| text.contains(['*', '?']))
            .map(|text| text.replace('[', "[[]"));
        let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        let found = pattern.and_then(|pattern| glob::glob_with(&pattern, options).ok());
        let found = Vec::from_iter(found.into_iter().flatten().flatten());
        if found.is_empty() { vec![word.clone()] } else { found }
    }));
    #[cfg(not(windows))]
    words.into()
}
