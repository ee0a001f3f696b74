//! `adrgate init`: starts a log, or adopts one that is there.

use super::follow::front_page;
use super::new::{Author, Content, Request};
use super::{Draft, Outcome, Signature, Stop};
use crate::base::{Result, Splice, paths, phrasing};
use crate::check::Check;
use crate::config::{self, DIR_FILE, amend, profile};
use crate::document::{Document, State};
use crate::index::RegionKind;
use crate::log::{Log, discover};
use crate::side::{Loader, Side};
use crate::yaml;

pub const DEFAULT_PROFILE: &str = "madr";
const DEFAULT_DIR: &str = "docs/adr";
const POINTER_MARKERS: [&str; 2] = ["<!-- adrgate:log -->", "<!-- /adrgate:log -->"];

/// Each site builder's settings file, and the folder that it publishes.
const SITES: [(&str, &str, &str); 6] = [
    ("MkDocs", "mkdocs.yml", "docs"),
    ("MkDocs", "mkdocs.yaml", "docs"),
    ("Docusaurus", "docusaurus.config.js", "docs"),
    ("Docusaurus", "docusaurus.config.ts", "docs"),
    ("Jekyll", "_config.yml", ""),
    ("mdBook", "book.toml", "src"),
];

/// The folder where a profile's logs usually are.
pub fn usual_dir(profile: &str) -> Result<String> {
    Ok(profile::built_in(profile)?.path.map_or(DEFAULT_DIR.to_owned(), |path| path.text))
}

/// Writes the settings and the pointer of a log that has no record yet.
pub fn declare(draft: &mut Draft, dir: &str, profile: &str) -> Outcome<()> {
    set_profile(draft, dir, profile)?;
    point_to(draft, dir)
}

/// A new log with an index and a first record. A folder that the settings already name keeps their profile.
pub fn start(draft: &mut Draft, dir: &str, profile: Option<&str>, signature: &Signature) -> Outcome<()> {
    match profile {
        None if draft.side()?.settings.entry_for(dir).is_some() => point_to(draft, dir)?,
        _ => declare(draft, dir, profile.unwrap_or(DEFAULT_PROFILE))?,
    }
    let content = Content {
        context: vec!["The reasons for a design fade faster than its code, and people who join later cannot tell intent from accident.".to_owned()],
        decision: vec!["We record each significant decision in this log, and replace a settled record with a new one instead of rewriting it.".to_owned()],
        consequences: ["Positive: the reasons are kept beside the code and reviewed with it.", "Negative, accepted: each significant change takes some writing."].map(|text| (None, text.to_owned())).to_vec(),
        sections: Vec::new(),
    };
    let request =
        Request { title: "Keep a decision log".to_owned(), state: State::Accepted, content, keys: Vec::new() };
    let first = Author { dir, cwd: "", tips: &[], signature }.add(draft, &request)?;
    draft.with_record(&first, |draft, side, record| {
        let (log, readme) = (side.log_of(record), paths::join(dir, "README.md"));
        if side.indexes_of(log.at).is_empty()
            && log.policy.index.as_ref().is_none_or(|index| matches!(index, config::IndexSetting::Generated))
            && draft.snapshot.entry(&readme).is_none()
        {
            draft.write(&readme, None, front_page(side, log, &readme));
        }
        if side.indexes_of(log.at).iter().any(|index| index.rows.is_empty() && index.regions.is_empty()) {
            draft.note(format!(
                "{readme} was left as it is. For an index, paste this into it and run `adrgate index`:\n{}",
                RegionKind::Current.markers()
            ));
        }
        draft.note(format!(
            "Started a log in {} with the `{}` profile. Its first record is accepted and in force.",
            paths::display(dir),
            log.policy.profile
        ));
        draft.notes(warnings(side, log));
        Ok(())
    })
}

/// Takes an existing log as it is. Nothing moves: records that the profile would refile are allowed to stay.
pub fn adopt(draft: &mut Draft, dir: &str, profile: Option<&str>) -> Outcome<()> {
    profile.map(|profile| set_profile(draft, dir, profile)).transpose()?;
    point_to(draft, dir)?;
    let side = draft.side()?;
    let Some(log) = side.log_at(dir).map(|at| &side.logs[at]) else { return Ok(()) };
    let rule = "misfiled-record";
    let is_allowed = |path: &str| {
        side.settings.allow.iter().any(|allowance| {
            allowance.rule.name() == rule && allowance.path.as_ref().is_none_or(|glob| glob.covers(path))
        })
    };
    let misfiled = side
        .records_of(log)
        .iter()
        .rev()
        .filter(|record| profile.is_some() && log.proper_folder(record).is_some() && !is_allowed(&record.path));
    if let Some(old) = draft.text(config::FILE)? {
        let mut text = old.to_string();
        for record in misfiled {
            let lines = [
                format!("rule: {rule}"),
                format!("path: {}", yaml::scalar(&globset::escape(&record.path))),
                "reason: It was filed here before the log took this profile.".to_owned(),
            ];
            text = amend::with_item(&text, "allow", &lines)?;
        }
        draft.write(config::FILE, Some(&old), text);
    }
    draft.note(format!(
        "Adopted the log in {} with the `{}` profile; no record was touched.",
        paths::display(dir),
        log.policy.profile
    ));
    let findings = Check::new(&side, None).run().findings.len();
    draft.notes((findings > 0).then(|| {
        format!("`adrgate check` shows {} from before; they block no change.", phrasing::count(findings, "finding"))
    }));
    draft.notes(warnings(&side, log));
    Ok(())
}

fn set_profile(draft: &mut Draft, dir: &str, profile: &str) -> Outcome<()> {
    let (side, old) = (draft.side()?, draft.text(config::FILE)?);
    let mut text = old.as_deref().map_or(String::new(), |old| old.to_string());
    // Once `logs:` names one log, the others are no longer searched for.
    if side.settings.logs.is_empty() {
        let found = Loader::default().side(side.snapshot.clone())?;
        for other in found.logs.iter().rev().filter(|other| other.dir != dir && !other.records.is_empty()) {
            text = amend::with_log(&text, &other.dir, None)?;
        }
    }
    draft.write(config::FILE, old.as_ref(), amend::with_log(&text, dir, Some(profile))?);
    Ok(())
}

/// Writes `.adr-dir`, which adr-tools reads too, unless there is one.
fn point_to(draft: &mut Draft, dir: &str) -> Outcome<()> {
    let is_pointed_to = |above: &str| {
        discover::read_pointer(&draft.snapshot, &paths::join(above, DIR_FILE))
            .is_ok_and(|pointed| pointed.as_deref() == Some(dir))
    };
    if draft.snapshot.entry(DIR_FILE).is_none() && !paths::ancestors(dir).any(is_pointed_to) {
        draft.write(DIR_FILE, None, format!("{}\n", paths::display(dir)));
    }
    Ok(())
}

fn warnings(side: &Side, log: &Log) -> Vec<String> {
    let publishes = |root: &str, (_, file, folder): &(&str, &str, &str)| {
        side.snapshot.entry(&paths::join(root, file)).is_some()
            && paths::is_within(&log.dir, &paths::join(root, folder))
    };
    let site = paths::ancestors(&log.dir).find_map(|root| SITES.iter().find(|site| publishes(root, site)));
    let is_dated = log.policy.filename.iter().any(config::Pattern::has_date)
        || side.records_of(log).iter().any(|record| record.name.date().is_some());
    let published = site.map(|(name, ..)| {
        format!("The log lies inside a {name} site, so its records, proposals included, will be published.")
    });
    let dated = is_dated.then(|| "New records are named by date; adr-tools' `adr new` would take the year for a number, so use `adrgate new`.".to_owned());
    published.into_iter().chain(dated).collect()
}

/// Adds or replaces the block in a contributor's or an agent's guide that says where the log is.
pub fn write_pointer(draft: &mut Draft, guide: &str, dir: &str) -> Outcome<()> {
    let side = draft.side()?;
    let index = side
        .logs
        .iter()
        .find(|log| log.dir == dir)
        .and_then(|log| side.indexes_of(log.at).iter().find(|index| index.folder == dir));
    let way = paths::relative(paths::parent(guide), dir);
    let first = index.map_or("Read the list of its files first".to_owned(), |index| {
        format!("Read [its index]({}) first", paths::link(guide, &index.page.path))
    });
    let [open, close] = POINTER_MARKERS;
    let block = format!(
        "{open}\nThe architecture decisions are recorded in [`{way}`]({}). {first}.\nOnly accepted records are in force; proposed, rejected, deprecated and superseded ones are not.\nPeople add and change records. A tool acting alone does neither.\n{close}",
        paths::encode(&way)
    );
    let Some(old) = draft.text(guide)? else {
        draft.write(guide, None, block + "\n");
        return Ok(());
    };
    let comments = Document::from_markdown(&old).body.comments;
    let [start, end] = POINTER_MARKERS.map(|marker| comments.iter().find(|comment| old[(*comment).clone()] == *marker));
    let splice = match (start, end) {
        (Some(start), Some(end)) if start.end <= end.start => Splice::new(start.start..end.end, block),
        (None, None) if old.is_empty() => Splice::insert(0, block + "\n"),
        (None, None) => {
            Splice::insert(old.len(), format!("{}\n{block}\n", if old.ends_with('\n') { "" } else { "\n" }))
        }
        _ => {
            return Err(Stop::refuse(
                format!("the markers in {guide} do not pair up"),
                format!("give it one `{open}` and then one `{close}`, or neither"),
            ));
        }
    };
    draft.splice(guide, &old, vec![Splice { text: splice.text.replace('\n', old.newline()), ..splice }]);
    Ok(())
}
