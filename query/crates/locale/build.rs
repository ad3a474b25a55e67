//! Turns each `locales/*.po` into plain lines for the crate to include.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    for file in fs::read_dir("locales")? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "po") {
            let text = entries(&path).map_err(|error| format!("{}: {error}", path.display()))?;
            let code = path.file_stem().unwrap_or_default();
            fs::write(Path::new(&env::var("OUT_DIR")?).join(code), text)?;
        }
    }
    Ok(())
}

/// A line for each sentence: the English, and then each form of its translation, with tabs between.
fn entries(path: &Path) -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    for message in polib::po_file::parse(path)?.messages() {
        let mut fields = vec![message.msgid()];
        match message.msgstr_plural() {
            Ok(forms) => fields.extend(forms.iter().map(String::as_str)),
            Err(_) => fields.push(message.msgstr()?),
        }
        if fields.iter().any(|field| field.contains(['\t', '\n'])) {
            return Err(format!("\"{}\" has a tab or a line break", message.msgid()).into());
        }
        if message.is_translated() && !message.is_fuzzy() {
            text += &(fields.join("\t") + "\n");
        }
    }
    Ok(text)
}
