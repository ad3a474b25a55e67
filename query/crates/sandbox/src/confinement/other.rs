//! Systems that confine nothing.

use std::io;
use std::process::Command;

use bincode::{Decode, Encode};

use crate::message::Job;

#[derive(Clone, Copy, Encode, Decode)]
pub struct Abilities;

impl Abilities {
    pub fn of_this_system() -> Self {
        Self
    }
}

pub fn shortcomings() -> Option<&'static str> {
    Some("only Linux can confine submissions, so they run with all your rights")
}

pub struct Confinement;

impl Confinement {
    /// # Safety
    ///
    /// None here. It is `unsafe` to match Linux, where this process must have only one thread.
    pub unsafe fn prepare(_: &mut Command, _: &Job, _: Abilities) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn hides_shared_memory(&self) -> bool {
        false
    }

    pub fn attend(self) -> io::Result<()> {
        Ok(())
    }
}
