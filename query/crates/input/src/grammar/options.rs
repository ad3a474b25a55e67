//! What `--columns` and `--append` ask of the reader.

/// How to read a file.
#[derive(Clone, Default)]
pub struct Options {
    /// The columns that hold the cells. Without them, a row holds nothing else.
    pub columns: Option<ColumnChoice>,
    /// Whether batches keep the text, and note where each row takes its answer.
    pub echo: Echo,
}

/// The columns that hold the cells.
#[derive(Clone, Debug, PartialEq)]
pub enum ColumnChoice {
    /// The first and the last, counted from 1.
    Numbers(usize, usize),
    /// A name in the header, or two with a dash between them.
    Names(String),
}

/// How much of the input batches keep, for `--append` to print again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Echo {
    /// Nothing.
    #[default]
    Off,
    /// All of it.
    Whole,
    /// What stands below the header, for a file that continues the table of an earlier one.
    Continued {
        /// The [width](crate::Header::width) of the earlier file's header.
        header_width: usize,
    },
}
