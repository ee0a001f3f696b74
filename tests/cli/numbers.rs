//! Which numbers are free.
