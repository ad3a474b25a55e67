//! Waits for the streams and for signals in one call. A thread for each would take longer to start
//! than most programs take to run.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::process::{ChildStderr, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::SIGCHLD;
use signal_hook::low_level::pipe;

use super::{News, PIECE};
use crate::interrupt;

pub struct Listener {
    /// Standard output and standard error, until they end.
    streams: [Option<File>; 2],
    /// Each of these gets a byte when its signal comes.
    child_ended: PipeReader,
    asked_to_stop: PipeReader,
}

impl Listener {
    pub fn new(stdout: ChildStdout, stderr: ChildStderr) -> io::Result<Self> {
        Ok(Self {
            streams: [OwnedFd::from(stdout), stderr.into()].map(|stream| Some(stream.into())),
            child_ended: pipe_for([SIGCHLD])?,
            asked_to_stop: pipe_for(interrupt::requests_to_stop())?,
        })
    }

    pub fn wait(&mut self, time: Duration) -> Vec<News> {
        let grader = io::stdin();
        let others = [self.child_ended.as_fd(), self.asked_to_stop.as_fd(), grader.as_fd()];
        let all = others.into_iter().chain(self.streams.iter().flatten().map(File::as_fd));
        let mut all = Vec::from_iter(all.map(|one| PollFd::from_borrowed_fd(one, PollFlags::IN)));
        // If a signal ends the call, nothing is ready, and the caller asks again.
        let _ = poll(&mut all, time.try_into().ok().as_ref());
        let is_ready = Vec::from_iter(all.iter().map(|one| !one.revents().is_empty()));

        let mut piece = [0; PIECE];
        if is_ready[0] {
            let _ = self.child_ended.read(&mut piece);
        }
        let mut news = Vec::from_iter((is_ready[1] || is_ready[2]).then_some(News::Interrupted));
        let kinds: [fn(_) -> _; 2] = [News::Output, News::Errors];
        let open = self.streams.iter_mut().zip(kinds).filter(|(stream, _)| stream.is_some());
        for ((stream, kind), _) in open.zip(&is_ready[3..]).filter(|(_, is_ready)| **is_ready) {
            if let Some(Ok(len @ 1..)) = stream.as_mut().map(|stream| stream.read(&mut piece)) {
                news.push(kind(piece[..len].to_vec()));
            } else {
                *stream = None;
                news.push(News::Closed);
            }
        }
        news
    }
}

fn pipe_for(signals: impl IntoIterator<Item = i32>) -> io::Result<PipeReader> {
    let (reading_end, writing_end) = io::pipe()?;
    for signal in signals {
        pipe::register(signal, writing_end.try_clone()?)?;
    }
    // With no signal to wait for, the pipe must not look ended.
    std::mem::forget(writing_end);
    Ok(reading_end)
}
