//! Windows cannot wait for several pipes at once, so each has a thread.

use std::io::{self, Read};
use std::process::{ChildStderr, ChildStdout};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::{News, PIECE};
use crate::interrupt;

const SHORTEST_WAIT: Duration = Duration::from_micros(100);
const LONGEST_WAIT: Duration = Duration::from_millis(4);

pub struct Listener {
    news: Receiver<News>,
    started: Instant,
}

impl Listener {
    pub fn new(stdout: ChildStdout, stderr: ChildStderr) -> io::Result<Self> {
        let (sender, news) = sync_channel(64);
        listen(stdout, &sender, News::Output, News::Closed)?;
        listen(stderr, &sender, News::Errors, News::Closed)?;
        listen(io::stdin(), &sender, |_| News::Interrupted, News::Interrupted)?;
        interrupt::catch(move |_| _ = sender.send(News::Interrupted))?;
        Ok(Self { news, started: Instant::now() })
    }

    /// Nothing tells it that the command has ended. Most runs are short, and should not be kept
    /// waiting, so it returns the sooner the younger the run is.
    pub fn wait(&mut self, time: Duration) -> Vec<News> {
        let soon = (self.started.elapsed() / 16).clamp(SHORTEST_WAIT, LONGEST_WAIT);
        self.news.recv_timeout(time.min(soon)).into_iter().collect()
    }
}

fn listen(
    mut stream: impl Read + Send + 'static,
    sender: &SyncSender<News>,
    kind: fn(Vec<u8>) -> News,
    at_the_end: News,
) -> io::Result<()> {
    let sender = sender.clone();
    let work = move || {
        let mut piece = [0; PIECE];
        while let Ok(len @ 1..) = stream.read(&mut piece) {
            let _ = sender.send(kind(piece[..len].to_vec()));
        }
        let _ = sender.send(at_the_end);
    };
    thread::Builder::new().stack_size(256 << 10).spawn(work).map(drop)
}
