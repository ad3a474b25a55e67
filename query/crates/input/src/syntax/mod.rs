//! How one row comes apart. Each module imports only from those before it in this list:
//! `number`, `word`, `tokens`, `words`, `cells`, `fields`, `row`.

pub mod cells;
pub mod fields;
pub mod number;
pub mod row;
pub mod tokens;
pub mod word;
pub mod words;
