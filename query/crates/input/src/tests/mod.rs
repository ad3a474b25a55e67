//! The reader as a whole. The command-line tests add the files in `query/tests/data`.

mod forms;
mod paths;
mod tables;
