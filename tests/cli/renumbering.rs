//! Giving a record a number, or another one.
