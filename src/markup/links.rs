//! How a markup's links lead to files, and how one is pointed elsewhere.

pub trait Links {}
