//! What differs between systems: the standard streams, wildcards, signals and memory.

use std::num::NonZero;

pub use self::memory::*;
pub use self::this_system::*;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Standard input, unless the program was started without one.
#[cfg(feature = "judge")]
pub fn stdin_unless_closed() -> std::io::Result<std::fs::File> {
    if closed_stdin::was_closed() { Err(std::io::Error::other("it is closed")) } else { stdin() }
}

/// Rust opens `/dev/null` in place of a closed standard input, so this looks before it does.
#[cfg(all(feature = "judge", unix))]
mod closed_stdin {
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::Relaxed;

    static WAS_CLOSED: AtomicBool = AtomicBool::new(false);

    #[used]
    // SAFETY: the loader calls each function in this section before `main`. This needs no runtime.
    #[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
    #[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
    static BEFORE_MAIN: extern "C" fn() = look_at_stdin;

    extern "C" fn look_at_stdin() {
        // SAFETY: this only asks for a descriptor's flags.
        let flags = unsafe { libc::fcntl(libc::STDIN_FILENO, libc::F_GETFD) };
        WAS_CLOSED.store(flags < 0, Relaxed);
    }

    pub fn was_closed() -> bool {
        WAS_CLOSED.load(Relaxed)
    }
}

#[cfg(all(feature = "judge", windows))]
mod closed_stdin {
    use std::os::windows::io::AsRawHandle;

    pub fn was_closed() -> bool {
        std::io::stdin().as_raw_handle().is_null()
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory {
    use rustix::process::{Resource, getrlimit};

    /// As many of these threads as a limit on address space leaves room for. Judges set such limits.
    pub fn threads_that_fit(threads: usize) -> usize {
        let Some(limit) = getrlimit(Resource::As).current else { return threads };
        // Left alone, glibc reserves 64 MiB for each thread.
        tune(libc::M_ARENA_MAX, 1);
        // A thread for each 128 MiB. It needs far less, and the rest is left for the table.
        threads.min(1 + (limit >> 27) as usize)
    }

    /// Left alone, glibc returns each chunk's memory to the kernel, and faults them in again.
    pub fn keep_freed_memory() {
        tune(libc::M_MMAP_THRESHOLD, 32 << 20);
        tune(libc::M_TRIM_THRESHOLD, 64 << 20);
    }

    fn tune(parameter: libc::c_int, value: libc::c_int) {
        // SAFETY: it takes two integers, and refuses those that it cannot use.
        unsafe { libc::mallopt(parameter, value) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod memory {
    pub fn threads_that_fit(threads: usize) -> usize {
        threads
    }

    pub fn keep_freed_memory() {}
}

#[cfg(unix)]
mod this_system {
    use std::fs::File;
    use std::io::{self, Write};
    use std::os::fd::AsFd;
    use std::path::PathBuf;
    use std::sync::OnceLock;
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::SeqCst;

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

    /// `io::stdout` would hide the error of a descriptor that cannot be written.
    pub fn write_stdout(bytes: &[u8]) -> io::Result<()> {
        File::from(io::stdout().as_fd().try_clone_to_owned()?).write_all(bytes)
    }

    /// Says `message` and exits with 1 if a page of a mapped file is gone, as when the file was cut
    /// short. Left alone, the program would die of SIGBUS.
    pub fn exit_on_lost_page(message: String) {
        static MESSAGE: OnceLock<String> = OnceLock::new();
        static IS_SAID: AtomicBool = AtomicBool::new(false);

        extern "C" fn on_signal(_: libc::c_int) {
            // Other threads may get the signal too. They read again, until this one has exited.
            if let Some(message) = MESSAGE.get().filter(|_| !IS_SAID.swap(true, SeqCst)) {
                // SAFETY: the bytes live for ever, and a signal handler may call both functions.
                unsafe {
                    libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
                    libc::_exit(1);
                }
            }
        }

        MESSAGE.get_or_init(|| message);
        // SAFETY: the handler takes no lock and allocates nothing.
        unsafe { libc::signal(libc::SIGBUS, on_signal as *const () as libc::sighandler_t) };
    }

    /// The shell has expanded them already.
    pub fn expand_wildcards(words: &[PathBuf]) -> Vec<PathBuf> {
        words.into()
    }
}

#[cfg(windows)]
mod this_system {
    use std::fs::File;
    use std::io::{self, IsTerminal, Write};
    use std::os::windows::io::AsHandle;
    use std::path::{Path, PathBuf};

    /// What to press at a terminal.
    pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";

    /// Standard input, without a buffer.
    pub fn stdin() -> io::Result<File> {
        Ok(io::stdin().as_handle().try_clone_to_owned()?.into())
    }

    /// A console takes text, and anything else takes bytes.
    pub fn write_stdout(bytes: &[u8]) -> io::Result<()> {
        let mut stdout = io::stdout();
        if stdout.is_terminal() {
            stdout.write_all(String::from_utf8_lossy(bytes).as_bytes())?;
            return stdout.flush();
        }
        File::from(stdout.as_handle().try_clone_to_owned()?).write_all(bytes)
    }

    /// Windows lets nobody cut a mapped file short.
    pub fn exit_on_lost_page(_: String) {}

    /// `cmd` and PowerShell leave `*` and `?` to the program. A word that matches nothing stays.
    pub fn expand_wildcards(words: &[PathBuf]) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for word in words {
            match matching_files(word) {
                Some(files) if !files.is_empty() => paths.extend(files),
                _ => paths.push(word.clone()),
            }
        }
        paths
    }

    fn matching_files(word: &Path) -> Option<Vec<PathBuf>> {
        let text = word.to_str().filter(|text| text.contains(['*', '?']))?;
        // Brackets are common in names, and no wildcards here.
        let pattern = text.replace('[', "[[]");
        let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        let matches = glob::glob_with(&pattern, options).ok()?;
        Some(matches.filter_map(Result::ok).collect())
    }
}
