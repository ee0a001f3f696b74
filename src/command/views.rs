//! Brings a team's own views up to date.

use std::collections::BTreeMap;

use super::{Draft, Outcome};
use crate::base::{Result, Splice, splice};
use crate::index::view::View;

/// A view with wrong markers is left as it is, for `index-markers` to report.
pub fn refresh(draft: &mut Draft) -> Outcome<()> {
    Ok(refresh_in(draft, |_| true)?)
}

/// Only the views in the files that are `wanted`.
pub fn refresh_in(draft: &mut Draft, wanted: impl Fn(&str) -> bool) -> Result<()> {
    let side = draft.side()?;
    let mut by_file: BTreeMap<&str, (&View, Vec<Splice>)> = BTreeMap::new();
    for view in side.views().iter().filter(|view| wanted(view.path())) {
        if let Some(update) = view.update(&side.catalog)? {
            by_file.entry(view.path()).or_insert((view, Vec::new())).1.push(update.clone());
        }
    }
    for (path, (view, updates)) in by_file {
        // A view is generated, so no word of it is anyone's writing.
        draft.put(path, view.exists.then_some(&view.text), splice::apply(&view.text, updates));
    }
    Ok(())
}
