//! A student's own headers, where they are not at the very path that a source gives.

use anyhow::Result;

use crate::build::Site;

/// Makes `#include "Lib\Tiles.h"` find `lib/tiles.h`, as on Windows, and `#include "tiles.h"` find
/// `include/tiles.h`, as in an editor's project. The file that is asked for includes the real one.
pub fn forward(site: &Site) -> Result<()> {
    for source in &site.files {
        let text = source.text();
        for written in text.lines().filter_map(|line| included(line, '"', '"')) {
            if let Some(header) = site.submission.folder.find(source, written)
                && let Some(asked) = source.beside(written.as_ref())
                && site.path(&header.path).exists()
                && !site.path(&asked).exists()
            {
                let start = format!("#include \"{}", "../".repeat(asked.iter().count() - 1));
                let line = [start.as_bytes(), header.path.as_os_str().as_encoded_bytes(), b"\"\n"];
                site.try_to_write(&asked, &line.concat())?;
            }
        }
    }
    Ok(())
}

/// The name in a line such as `#include "tiles.h"`, if it stands between these signs.
pub fn included(line: &str, open: char, close: char) -> Option<&str> {
    let name = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    Some(name.trim_start().strip_prefix(open)?.split_once(close)?.0)
}
