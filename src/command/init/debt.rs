//! `adrgate init --allow-existing`: writes today's errors into the settings, so that a check of the whole log passes.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Error, Level, Result};
use crate::command::{Draft, Event, Outcome, Stop};
use crate::config::amend::Exemption;
use crate::config::{self, amend};
use crate::finding::Finding;

/// Adds an allowance for each rule and file that has an error.
pub fn allow_existing(draft: &mut Draft, date: &str) -> Outcome<()> {
    let errors = standing_errors(draft)?;
    if errors.is_empty() {
        draft.events.push(Event::NothingToAllow);
        return Ok(());
    }
    let mut by_rule: BTreeMap<String, usize> = BTreeMap::new();
    let mut exemptions = BTreeSet::new();
    for error in &errors {
        let rule = error.full_name().into_owned();
        *by_rule.entry(rule.clone()).or_default() += 1;
        exemptions.insert(Exemption { rule, path: error.place.path.clone() });
    }
    let exemptions = Vec::from_iter(exemptions);

    let old = draft.text(config::FILE)?;
    let source = old.as_deref().map_or("", |old| &**old);
    let text = amend::with_allowances(source, &exemptions, &format!("Already there on {date}."))?;
    draft.write(config::FILE, old.as_ref(), text);

    let left = standing_errors(draft)?;
    if !left.is_empty() {
        let error = Error::new("no allowance covers what is named above; no file was changed");
        return Err(Stop::Refused(error.help("correct that and run the command again"), left));
    }
    let fixable = errors.iter().filter(|error| error.fix.is_some()).count();
    draft.events.push(Event::ErrorsAllowed { by_rule, allowances: exemptions.len(), fixable });
    Ok(())
}

fn standing_errors(draft: &mut Draft) -> Result<Vec<Finding>> {
    let mut findings = draft.findings()?;
    findings.retain(|finding| finding.level == Level::Error);
    Ok(findings)
}
