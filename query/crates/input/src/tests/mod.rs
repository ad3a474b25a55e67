//! The reader as a whole. The command-line tests add the files in `query/tests/data`.

mod damage;
mod forms;
mod paths;
mod tables;
mod text;
