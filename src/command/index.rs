//! `adrgate index`: rewrites generated regions, and no byte outside them.

use super::{Draft, Outcome, Stop};
use crate::base::{Error, paths, phrasing};
use crate::finding::Finding;
use crate::index::RegionKind;
use crate::rules::{self, Context, Rule};

pub fn index(draft: &mut Draft) -> Outcome<()> {
    let side = draft.side()?;
    side.logs.keys().try_for_each(|log| draft.require_reachable_index(log))?;
    let refuse = |rule: &Rule, path: &str, why: &str| {
        let findings = (rule.check)(&Context {
            after: &side,
            before: None,
            habits: Default::default(),
            tips: &[],
            citations: &[],
        });
        let findings = findings
            .into_iter()
            .filter(|finding| finding.place.path == path)
            .map(|finding| Finding { rule: Some(rule.id), ..finding });
        Stop::Refused(Error::new(format!("refused, because {path} {why}; no file was changed")), findings.collect())
    };
    let mut regions = 0;
    for index in side.indexes() {
        if !index.marker_faults.is_empty() {
            return Err(refuse(&rules::index_markers::RULE, &index.page.path, "has markers that do not pair up"));
        }
        let refreshed: Result<Vec<_>, _> = index.regions.iter().map(|region| index.refresh(region, &side)).collect();
        let splices =
            refreshed.map_err(|record| refuse(&rules::bad_title::RULE, &record.path, "has no usable title"))?;
        regions += splices.len();
        draft.edit(&index.page, splices.into_iter().flatten().collect())?;
    }
    let readme = side.logs.first().map(|log| paths::join(&log.dir, "README.md")).unwrap_or_default();
    draft.note(match regions {
        0 => format!(
            "There is no generated region. To have one, paste this pair into {readme} and run `adrgate index` again:\n\n{}\nThe names are {}. A hand-kept index is repaired by `adrgate check --fix`.",
            RegionKind::Current.markers(),
            phrasing::choices(RegionKind::ALL.map(RegionKind::name))
        ),
        _ => format!("{} up to date.", phrasing::count(regions, "generated region")),
    });
    Ok(())
}
