//! A file or a folder for each language, with its [`Recipe`](crate::build::Recipe). A new one also
//! needs a line in [`BUILT_IN`](crate::languages::BUILT_IN).

pub mod c;
pub mod csharp;
pub mod go;
pub mod java;
pub mod javascript;
pub mod other;
pub mod pascal;
pub mod python;
pub mod rust;
