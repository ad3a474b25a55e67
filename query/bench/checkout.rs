//! Fresh clones of this repository, in the scratch folder.

use anyhow::Result;

use crate::measure::{Cost, once};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// Keeps the settings of the `make bench` that started us from a clone's own build.
const AFRESH: &str = "env -u MAKEFLAGS -u CARGO_TARGET_DIR";

/// A clone's folder.
#[derive(Clone, Copy)]
pub struct Checkout(&'static str);

pub const OURS: Checkout = Checkout("ours");
pub const EARLIER: Checkout = Checkout("earlier");

impl Checkout {
    pub fn create(self, commit: &str) -> Result<()> {
        once(&shlex::try_join(["git", "clone", "--quiet", REPOSITORY, self.0])?)?;
        once(&shlex::try_join(["git", "-C", self.0, "checkout", "--quiet", commit])?).map(drop)
    }

    pub fn make(self, target: &str) -> Result<Cost> {
        once(&format!("{AFRESH} make -C {} {target}", self.0))
    }

    /// What `make programs` makes.
    pub fn program(self, name: &str) -> String {
        format!("{}/target/release/{name}", self.0)
    }

    /// Compiles a builder that lacks the AVX-512 code, and so takes AVX2 on any recent x86-64.
    pub fn avx2_builder(self) -> Result<String> {
        let folder = self.0;
        once(&format!(
            "{AFRESH} RUSTFLAGS='--cfg disable_dispatch_avx512' cargo build --release --locked \
             --manifest-path {folder}/Cargo.toml --package build-tables --target-dir {folder}/avx2"
        ))?;
        Ok(format!("{folder}/avx2/release/build-tables"))
    }
}
