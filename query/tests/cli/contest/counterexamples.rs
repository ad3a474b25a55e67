//! The smallest board that a wrong program fails.
