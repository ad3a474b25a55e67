//! Landlock's rules: the files that a command may read, and those that it may write.

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use super::abilities::Abilities;
use super::own::Own;
use crate::message::{Job, Word};

/// The newest that the `landlock` crate knows. An older kernel enforces all of it that it has.
const NEWEST: ABI = ABI::V10;

pub fn rules(job: &Job, own: &Own, abilities: Abilities) -> Result<RulesetCreated, RulesetError> {
    // No rule can name `/proc/self` for a process that is yet to start. So with no deputy to open
    // that, runtimes need the whole of `/proc`.
    let proc = (!abilities.has_deputy).then(|| "/proc".into());
    let readable = job.readable.iter().flatten().map(Word::text).chain(proc);
    // Without a deputy, the folders below them can be listed too.
    let listable = own.listable.iter().filter(|_| !abilities.has_deputy);
    // A device that root made in its own folder would reach anything.
    let in_own_folder = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(&own.folders, in_own_folder))?
        .add_rules(path_beneath_rules(["/dev/null"], in_own_folder))
}
