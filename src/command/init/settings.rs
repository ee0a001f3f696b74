//! What `adrgate init` writes into the settings and into `.adr-dir`.

use crate::base::{RuleId, Splice, paths, splice};
use crate::command::{Draft, Outcome, Stop};
use crate::config::amend::{self, Exemption};
use crate::config::{self, DIR_FILE, Pattern};
use crate::document::date;
use crate::document::name::{Name, Scheme};
use crate::load::{Loader, Side};
use crate::log::style::vote;
use crate::log::{FoundBy, Log, Membership, discover};
use crate::markup::Markup;
use crate::reference::number;

pub fn set_profile(draft: &mut Draft, dir: &str, profile: &str) -> Outcome<()> {
    let (side, old) = (draft.side()?, draft.text(config::FILE)?);
    let mut text = old.as_deref().map_or(String::new(), |old| old.to_string());
    // Once `logs:` names one log, the others are no longer searched for.
    if side.settings.logs.is_empty() {
        let found = Loader::default().side(side.snapshot.clone())?;
        if let Some(log) = found.logs.iter().find(|log| would_grow_if_named(&found, log)) {
            let dir = paths::display(&log.dir);
            let message = format!("naming {dir} in {} would add other documents to that log", config::FILE);
            let help = "list it under `logs:` yourself, with `exclude` for the folders that hold no records";
            return Err(Stop::refuse(message, help));
        }
        for other in found.logs.iter().rev().filter(|other| other.dir != dir && !other.records.is_empty()) {
            text = amend::with_log(&text, &other.dir, None)?;
        }
    }
    let text = amend::with_log(&text, dir, Some(profile))?;
    let former = draft.start.settings.entry_for(dir).and_then(|entry| entry.profile).map_or("", |name| name.0);
    match old {
        Some(old) => draft.splice(config::FILE, &old, vec![Splice::new(0..old.len(), text).replacing(former)]),
        None => draft.write(config::FILE, None, text),
    }
    Ok(())
}

/// Whether naming the log would add documents to it. A named log takes in all its subfolders, while one that was
/// found by its contents has only some.
pub fn would_grow_if_named(side: &Side, log: &Log) -> bool {
    if !log.found.is_by_contents() {
        return false;
    }
    let named = Membership { dir: &log.dir, found_by: &FoundBy::Settings, policy: &log.policy };
    let found = Membership { found_by: &log.found, ..named };
    side.snapshot.files(&log.dir).any(|(path, _)| {
        Markup::of(path).is_some() && !found.reaches(path) && named.reaches(path) && Name::of(path).follows_a_scheme()
    })
}

/// Writes `.adr-dir`, which adr-tools reads too, unless there is one.
pub fn point_to(draft: &mut Draft, dir: &str) {
    let is_pointed_to = |above: &str| {
        discover::read_pointer(&draft.snapshot, &paths::join(above, DIR_FILE))
            .is_ok_and(|pointed| pointed.as_deref() == Some(dir))
    };
    // adr-tools cannot read a log that is kept in one file.
    let is_file = draft.snapshot.entry(dir).is_some();
    if !is_file && draft.snapshot.entry(DIR_FILE).is_none() && !paths::ancestors(dir).any(is_pointed_to) {
        draft.write(DIR_FILE, None, format!("{}\n", paths::display(dir)));
    }
}

/// Allows each record that the log's profile would refile to stay where it is.
pub fn allow_misfiled(draft: &mut Draft, side: &Side, log: &Log) -> Outcome<()> {
    let Some(old) = draft.text(config::FILE)? else { return Ok(()) };
    let mut exemptions = Vec::new();
    for record in side.records_of(log) {
        if log.proper_folder(record).is_some() && !is_allowed_to_stay(side, &record.path) {
            exemptions.push(Exemption { rule: RuleId::MisfiledRecord.name().to_owned(), path: record.path.clone() });
        }
    }
    let text = amend::with_allowances(&old, &exemptions, "It was filed here before the log took this profile.")?;
    draft.write(config::FILE, Some(&old), text);
    Ok(())
}

fn is_allowed_to_stay(side: &Side, path: &str) -> bool {
    side.settings.allow.iter().any(|allowance| allowance.covers(Some(RuleId::MisfiledRecord), None, path))
}

/// Where a log's titles are in the profile's form, its file names and the width of its ids stay its own. Links and
/// citations everywhere depend on them.
pub fn keep_names(draft: &mut Draft, dir: &str) -> Outcome<()> {
    let side = draft.side()?;
    let Some(log) = side.log_at(dir).map(|at| &side.logs[at]) else { return Ok(()) };
    let (policy, records) = (&log.policy, side.records_of(log));
    let Some(title) = policy.title.as_ref().filter(|title| title.has_number()) else { return Ok(()) };
    let width = side.style(log.at).id_width().unwrap_or(1);
    let fitting = |pattern: &Pattern| {
        let titles = records.iter().filter_map(|record| record.document.title.as_ref());
        titles.filter(|title| pattern.captures(&title.full, &policy.prefix).is_some()).count()
    };
    let numbered = records.iter().filter_map(number::in_title).count();
    let widened = title.with_width(width.min(MAX_WIDTH));
    let (as_declared, as_wide) = (fitting(title), Pattern::parse(&widened).map_or(0, |pattern| fitting(&pattern)));
    let (Some(old), true) = (draft.text(config::FILE)?, as_declared.max(as_wide) * 2 > numbered) else {
        return Ok(());
    };
    let mut text = old.to_string();
    if as_wide > as_declared {
        text = amend::with_setting(&text, dir, "title", &widened.into())?;
    }
    let names = || records.iter().map(|record| Name::of(&record.path));
    if !names().all(|name| policy.filename.iter().any(|pattern| pattern.captures(&name.stem, &policy.prefix).is_some()))
    {
        let mut shapes: Vec<String> =
            vote::tally(names().map(|name| pattern_of(&name, width))).into_iter().map(|vote| vote.value).collect();
        // The first pattern that fits a name decides how it is read.
        shapes.sort_by_key(|shape| shape == "{slug}");
        text = amend::with_setting(&text, dir, "filename", &shapes.into())?;
    }
    draft.write(config::FILE, Some(&old), text);
    Ok(())
}

/// The most digits that a pattern can ask for.
const MAX_WIDTH: usize = 9;

fn pattern_of(name: &Name, width: usize) -> String {
    let (span, token) = match &name.scheme {
        Scheme::Numbered(id) => {
            let width = if id.is_padded() { id.digits.len() } else { width.min(id.digits.len()) };
            (id.digits.clone(), format!("{{{}}}", "N".repeat(width.min(MAX_WIDTH))))
        }
        Scheme::Dated(span) if date::find_iso(&name.stem[span.clone()]).is_some() => {
            (span.clone(), "{date}".to_owned())
        }
        _ => return "{slug}".to_owned(),
    };
    splice::apply(name.lead(), vec![Splice::new(span, token)]) + if name.slug().is_empty() { "" } else { "{slug}" }
}
