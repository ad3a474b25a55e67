//! Renames a finished file over a table, which a query may have mapped.

pub use self::system::{check, replace};

#[cfg(unix)]
mod system {
    use std::fs::{self, File};
    use std::io::{self, ErrorKind};
    use std::path::Path;

    /// Nothing stands in the way: a query keeps the old table mapped after it is renamed over.
    pub fn check(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn replace(file: &File, partial: &Path, table: &Path, folder: &Path) -> io::Result<()> {
        fs::rename(partial, table)?;
        // It becomes read-only after the rename, as a waiting build opens the partial file for
        // writing. A failure is ignored, as some file systems have no permissions.
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(true);
        let _ = file.set_permissions(permissions);
        allow_unsupported(File::open(folder)?.sync_all())
    }

    /// Some file systems cannot sync a folder. The table is in place all the same.
    fn allow_unsupported(synced: io::Result<()>) -> io::Result<()> {
        synced.or_else(|error| match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
            _ => Err(error),
        })
    }

    #[test]
    fn only_a_real_failure_to_sync_counts() {
        use rustix::io::Errno;
        assert!(allow_unsupported(Err(Errno::INVAL.into())).is_ok());
        assert!(allow_unsupported(Err(Errno::IO.into())).is_err());
    }
}

/// Windows itself keeps a mapped file from being cut short, so the table need not be read-only.
#[cfg(windows)]
mod system {
    use std::fs::{self, File};
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;

    const ERROR_SHARING_VIOLATION: i32 = 32;
    const IN_USE: &str =
        "another program is using it, and Windows cannot replace a table that is in use";

    pub fn check(table: &Path) -> io::Result<()> {
        match File::options().read(true).share_mode(0).open(table) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                Err(io::Error::other(format!("{IN_USE}; close that program, and try again")))
            }
            _ => Ok(()),
        }
    }

    /// If the old table must stay, the new one is kept beside it.
    pub fn replace(_: &File, partial: &Path, table: &Path, _: &Path) -> io::Result<()> {
        let Err(error) = fs::rename(partial, table) else { return Ok(()) };
        let kept = table.with_added_extension("new");
        let cause = check(table).map_or(IN_USE.into(), |()| error.to_string());
        fs::rename(partial, &kept)?;
        Err(io::Error::other(format!(
            "{cause}; the new table is {}, to be renamed over it later",
            kept.display()
        )))
    }

    #[test]
    fn a_table_that_came_into_use_meanwhile_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let [partial, table, kept] = ["p", "t", "t.new"].map(|name| folder.path().join(name));
        fs::write(&partial, "new").and_then(|()| fs::write(&table, "old")).unwrap();
        let reader = File::options().read(true).share_mode(1).open(&table).unwrap();
        let error = replace(&reader, &partial, &table, folder.path()).unwrap_err().to_string();
        assert!(error.contains("in use") && error.contains("t.new"), "{error}");
        assert_eq!([table, kept].map(|path| fs::read(path).unwrap()), [b"old", b"new"]);
    }
}
