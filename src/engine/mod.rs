//! Chooses and loads the sides of a run.

pub mod comparison;
pub mod gate;
