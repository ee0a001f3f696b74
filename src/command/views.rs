//! Brings a team's own views up to date.

use super::{Draft, Outcome};

pub fn refresh(_draft: &mut Draft) -> Outcome<()> {
    Ok(())
}
