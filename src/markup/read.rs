//! How a markup is read.

pub trait Read {}
