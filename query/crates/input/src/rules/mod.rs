//! The rules of `docs/input.md`, a module for each. Each imports only from those above it.
//!
//! | module | decides |
//! |---|---|
//! | `binary` | what is no text at all |
//! | `resemblance` | what could be a row, however damaged |
//! | `json` | what is JSON, and when brackets rather than lines end a board |
//! | `dialect` | what the first good row holds the others to |
//! | `remarks` | what is blank, a comment, or the rule of a Markdown table |
//! | `delimiter` | which delimiter splits a row |
//! | `quotes` | which quotes were not meant as quoting |
//! | `names` | which columns have the names that were asked for |
//! | `titles` | what is a title or a header, and what is a row that has lost its cells |
//! | `causes`, `advice` | what to say about a bad row |

pub mod advice;
pub mod binary;
pub mod causes;
pub mod delimiter;
pub mod dialect;
pub mod json;
pub mod names;
pub mod quotes;
pub mod remarks;
pub mod resemblance;
pub mod titles;
