//! The languages, and their extensions.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Language {
    C,
    Cpp,
    Pascal,
    Java,
    Python,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::C, Self::Cpp, Self::Pascal, Self::Java, Self::Python];

    /// By the extension, in any letter case.
    pub fn of(source: &Path) -> Option<Self> {
        let extension = source.extension()?.to_str()?;
        Self::ALL.into_iter().find(|language| language.has_extension(extension))
    }

    /// By its title or an extension.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| {
            language.has_extension(name) || language.title().eq_ignore_ascii_case(name)
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Pascal => "Pascal",
            Self::Java => "Java",
            Self::Python => "Python",
        }
    }

    /// The first is also the language's name in options.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Pascal => &["pas", "pp", "dpr", "lpr"],
            Self::Java => &["java"],
            Self::Python => &["py"],
        }
    }

    /// Whether any source can be run, so that only a run tells a program from a module.
    pub fn runs_any_source(self) -> bool {
        self == Self::Python
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    fn has_extension(self, extension: &str) -> bool {
        self.extensions().iter().any(|own| own.eq_ignore_ascii_case(extension))
    }
}
