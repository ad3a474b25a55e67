//! Ctrl-C, and the other requests to stop.

#[cfg(unix)]
pub use self::system::requests_to_stop;
pub use self::system::{catch, die_of};

#[cfg(unix)]
mod system {
    use std::{io, ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    /// Calls `on_signal` on another thread in place of dying.
    pub fn catch(on_signal: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new(requests_to_stop())?;
        thread::Builder::new().spawn(move || signals.forever().for_each(on_signal)).map(drop)
    }

    /// What was ignored stays ignored.
    pub fn requests_to_stop() -> impl Iterator<Item = i32> {
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal))
    }

    fn is_ignored(signal: i32) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn die_of(signal: i32) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

#[cfg(windows)]
mod system {
    use std::io;

    use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;

    /// Calls `on_signal` on another thread in place of dying.
    pub fn catch(mut on_signal: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
        ctrlc::set_handler(move || on_signal(STATUS_CONTROL_C_EXIT)).map_err(io::Error::other)
    }

    pub fn die_of(status: i32) {
        std::process::exit(status);
    }
}
