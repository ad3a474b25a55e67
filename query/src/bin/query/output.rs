//! Writes answered pieces in input order, whichever order they come in.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

use anyhow::{Result, bail, ensure};

use crate::console;
use crate::inputs::Piece;

/// A piece whose boards have become lines, or none at the end of the input.
type Answered = Option<Piece<Result<Vec<u8>>>>;

/// Has no thread of its own: whoever brings the oldest piece writes it, and those that wait for it.
pub struct Output {
    /// Holds a token for each piece that is not yet written.
    room: SyncSender<()>,
    state: Mutex<State>,
    outcome: Sender<Result<()>>,
}

struct State {
    tokens: Receiver<()>,
    waiting: BTreeMap<usize, Answered>,
    next_place: usize,
    keep_going: bool,
    bad_boards: usize,
}

impl Output {
    /// An output with room for `pieces`, and where it reports the end of the input or a failure.
    pub fn new(pieces: usize, keep_going: bool) -> (Self, Receiver<Result<()>>) {
        let ((room, tokens), (outcome, report)) = (sync_channel(pieces), channel());
        let state =
            State { tokens, waiting: BTreeMap::new(), next_place: 0, keep_going, bad_boards: 0 };
        (Self { room, state: Mutex::new(state), outcome }, report)
    }

    /// Waits for room for one more piece.
    pub fn reserve(&self) {
        self.room.send(()).expect("the state has the receiver");
    }

    /// Takes the piece for a place in the input, counted from 0.
    pub fn put(&self, place: usize, piece: Answered) {
        let state = &mut *self.state.lock().expect("no thread panicked");
        state.waiting.insert(place, piece);
        while let Some(piece) = state.waiting.remove(&state.next_place) {
            let is_end = piece.is_none();
            let result = state.write(piece);
            if is_end || result.is_err() {
                // The next place stays empty from now on, so nothing more is written.
                let _ = self.outcome.send(result);
                return;
            }
            state.next_place += 1;
            let _ = state.tokens.try_recv();
        }
    }
}

impl State {
    fn write(&mut self, piece: Answered) -> Result<()> {
        match piece {
            Some(Piece::Boards(lines)) => console::print(lines?)?,
            Some(Piece::Note(message)) => console::note(message),
            Some(Piece::BadBoard(message)) if self.keep_going => {
                console::note(message);
                console::print("error\n")?;
                self.bad_boards += 1;
            }
            Some(Piece::Failure(message)) if self.keep_going => bail!("{message}; stopped here"),
            Some(Piece::BadBoard(message) | Piece::Failure(message)) => bail!(message),
            None => {
                ensure!(self.bad_boards == 0, "{}", console::counted(self.bad_boards, "bad board"))
            }
        }
        Ok(())
    }
}
