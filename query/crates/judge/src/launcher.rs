//! Turns `--run` and a submission into a command, without a shell.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Result, ensure};

const PLACE: &str = "{}";

/// The words of a command, of which some hold [`PLACE`].
#[derive(Clone)]
pub struct Launcher(Vec<String>);

impl FromStr for Launcher {
    type Err = &'static str;

    /// Quotes work as in a shell. Without a `{}`, the submission comes last.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = shlex::split(text).ok_or("a quote is not closed")?;
        if words.is_empty() {
            return Err("give a command, as in 'python3 {}'");
        }
        if !words.iter().any(|word| word.contains(PLACE)) {
            words.push(PLACE.into());
        }
        Ok(Self(words))
    }
}

impl Launcher {
    /// Fails if the program is missing, which would otherwise count against every submission.
    pub fn check(&self) -> Result<()> {
        let program = &self.0[0];
        ensure!(
            program.contains(PLACE) || which::which(program).is_ok(),
            "--run: cannot find the program \"{program}\""
        );
        Ok(())
    }

    pub fn command(&self, submission: &Path) -> Command {
        let mut words = self.0.iter().enumerate().map(|(index, word)| {
            // A bare name would be looked for in PATH, and one with a dash taken for an option.
            let is_risky =
                index == 0 || submission.as_os_str().as_encoded_bytes().starts_with(b"-");
            let path = if is_risky && word.starts_with(PLACE) {
                &Path::new(".").join(submission)
            } else {
                submission
            };
            word.split(PLACE).map(OsString::from).collect::<Vec<_>>().join(path.as_os_str())
        });
        let mut command = Command::new(words.next().expect("a command has a word"));
        command.args(words);
        command
    }
}
