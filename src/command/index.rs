//! `adrgate index`: rewrites generated regions and views, and no byte outside them.

use std::collections::BTreeMap;

use super::{Draft, Event, Outcome, Stop};
use crate::base::{Error, Result, Splice, paths, splice};
use crate::check::Check;
use crate::document::Unreadable;
use crate::index::view::View;
use crate::load::Side;
use crate::log::Log;
use crate::rules::{self, Rule};

pub fn index(draft: &mut Draft) -> Outcome<()> {
    let side = draft.side()?;
    for log in side.logs.keys() {
        draft.require_reachable_index(log)?;
    }
    let bad_markers = |path| refuse(&side, &rules::index_markers::RULE, path, "has markers that do not pair up");
    if let Some(view) = side.views().iter().find(|view| view.extent.is_err()) {
        return Err(bad_markers(view.path()));
    }
    let mut count = side.views().len();
    for index in side.indexes() {
        if matches!(index.page.document.unreadable, Some(Unreadable::Conflict(_) | Unreadable::Marker(_))) {
            let why = "has a merge conflict that must be resolved by hand";
            return Err(refuse(&side, &rules::unreadable_record::RULE, &index.page.path, why));
        }
        if index.marker_fault.is_some() {
            return Err(bad_markers(&index.page.path));
        }
        let mut splices = Vec::new();
        for region in &index.regions {
            match index.refresh(region, &side) {
                Ok(splice) => splices.extend(splice),
                Err(record) => return Err(refuse(&side, &rules::bad_title::RULE, &record.path, "has no usable title")),
            }
        }
        count += index.regions.len();
        draft.edit(&index.page, splices)?;
    }
    refresh_views(draft, |_| true)?;
    let has_resolved = draft.events.iter().any(|event| matches!(event, Event::ConflictsResolved { .. }));
    if count == 0 && !has_resolved {
        let place = |log: &Log| match log.is_file {
            true => format!("{}, above its first entry,", log.dir),
            false => paths::join(&log.dir, "README.md"),
        };
        draft.events.push(Event::NoRegion { readme: side.logs.first().map(place).unwrap_or_default() });
    } else if count > 0 {
        draft.events.push(Event::RegionsCurrent { count });
    }
    Ok(())
}

/// A refusal that shows what `rule` finds at `path`.
fn refuse(side: &Side, rule: &Rule, path: &str, why: &str) -> Stop {
    let mut findings = Check::whole(side).ask(rule);
    findings.retain(|finding| finding.place.path == path);
    Stop::Refused(Error::new(format!("refused, because {path} {why}; no file was changed")), findings)
}

/// Brings the views in the `wanted` files up to date. One with wrong markers is left for `index-markers` to report.
pub fn refresh_views(draft: &mut Draft, wanted: impl Fn(&str) -> bool) -> Result<()> {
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
