//! Finds the checks whose keys are each valid, but make no sense together.

use super::{CheckSettings, ValueKind};
use crate::base::{Error, Place, Result, words};
use crate::config::{FILE, LogSettings, Settings, SettingsFile};
use crate::document::State;

struct Mistake {
    /// The key to point at.
    key: &'static str,
    what: String,
    help: String,
}

fn mistake(key: &'static str, what: impl Into<String>, help: impl Into<String>) -> Option<Mistake> {
    Some(Mistake { key, what: what.into(), help: help.into() })
}

pub fn validate(settings: &Settings) -> Result<()> {
    for file in &settings.files {
        for (log_at, log) in file.keys.logs.iter().chain([&file.keys.defaults()]).enumerate() {
            let mut names = foldhash::HashSet::default();
            for (at, check) in log.checks.iter().enumerate() {
                let found = if names.insert(&check.name) {
                    in_target(check).or_else(|| in_tests(check)).or_else(|| in_selection(check, settings))
                } else {
                    mistake("name", "has the name of an earlier one", "give each check of a log its own name")
                };
                if let Some(Mistake { key, what, help }) = found {
                    let place = place_of(file, log_at, at, key, false).unwrap_or_else(|| file.place_of("logs", log_at));
                    let message = format!("invalid {}: the check `{}` {what}", file.path, check.name);
                    return Err(Error::new(message).help(help).at(place));
                }
            }
        }
    }
    for (allowance, (file, at)) in settings.allow.iter().zip(settings.allowances_by_file()) {
        if let Some(waiver) = allowance.waiver()
            && let Some(help) = settings.lacks_check(waiver)
        {
            let message = format!("invalid {}: `{waiver}` names no check", file.path);
            return Err(Error::new(message).help(help).at(file.place_of("allow", at)));
        }
    }
    Ok(())
}

fn in_target(check: &CheckSettings) -> Option<Mistake> {
    let targets =
        [("field", check.field.is_some()), ("section", check.section.is_some()), ("file", check.file.is_some())];
    let given: Vec<&'static str> = targets.iter().filter(|(_, is_given)| *is_given).map(|(key, _)| *key).collect();
    let has_test = check.demands_content() || check.forbid.is_some();
    if let [first, second, ..] = given[..] {
        let help = "keep one of `field`, `section` and `file`, and write another check for the other";
        return mistake(second, format!("has two targets, `{first}` and `{second}`"), help);
    }
    if check.assert.is_some() && (has_test || check.absent || !given.is_empty()) {
        return mistake("assert", "has more than an `assert`", "write another check for the rest; `where` may stay");
    }
    if given.is_empty() && !has_test && check.assert.is_none() {
        let help = "add a `field`, `section` or `file`, or a `match`, `forbid` or `assert`";
        return mistake("name", "checks nothing", help);
    }
    if check.within.is_some() && (check.field.is_some() || !has_test) {
        let help = "delete `in`; it is for `match` and `forbid` in a record, section or file";
        return mistake("in", "has `in`, but searches no text", help);
    }
    if check.absent && (has_test || check.optional) {
        return mistake("absent", "asks more of a target that must be absent", "keep only the target and `absent`");
    }
    if check.optional && !has_test {
        return mistake("optional", "can never fail", "add a test such as `match` or `one-of`, or delete `optional`");
    }
    if check.file.is_some() && check.selection.is_some() {
        return mistake("where", "selects records, but tests a `file`", "delete `where`");
    }
    None
}

fn in_tests(check: &CheckSettings) -> Option<Mistake> {
    for (key, is_given) in [("min", check.min.is_some()), ("max", check.max.is_some())] {
        if is_given && check.required.is_none() {
            return mistake(key, format!("has `{key}` without `match`"), "add `match`, the pattern to count");
        }
    }
    if check.max.is_some_and(|max| check.fewest() > max) {
        return mistake("min", "has `min` above `max`", "make `min` at most `max`");
    }
    if check.min == Some(0) && check.max.is_none() {
        return mistake("min", "takes any number of matches", "raise `min`, or add `max`");
    }
    for (key, is_given) in
        [("one-of", check.one_of.is_some()), ("is", check.is.is_some()), ("max-age", check.max_age.is_some())]
    {
        if is_given && check.field.is_none() {
            let help = "name the value to test with `field`; other text takes only `match` and `forbid`";
            return mistake(key, format!("has `{key}` without `field`"), help);
        }
    }
    if check.max_age.is_some() && check.is == Some(ValueKind::Path) {
        return mistake("max-age", "asks the age of a path", "delete `max-age` or `is: path`");
    }
    None
}

/// Any word may be a team's status, but a slip for a state would select nothing, in silence.
fn in_selection(check: &CheckSettings, settings: &Settings) -> Option<Mistake> {
    for word in &check.selection.as_ref()?.statuses {
        let folded = words::fold(word);
        let logs = settings.logs.iter().chain([&settings.defaults]);
        let is_declared =
            logs.flat_map(|log| log.statuses.keys().chain(&log.states)).any(|own| words::fold(own) == folded);
        if is_declared || State::spelled(word).is_some() {
            continue;
        }
        if let Some(state) = State::ALL.into_iter().find(|state| words::is_near_miss(&folded, state.name())) {
            let help = format!("did you mean `{state}`?");
            return mistake("where", format!("selects the unknown status `{word}`"), help);
        }
    }
    None
}

impl Settings {
    /// Where the value of `key` is written in a check, or else the key. `dir` is the folder of the check's log.
    pub fn place_in_check(&self, dir: Option<&str>, check: &CheckSettings, key: &str) -> Place {
        let position = |checks: &[CheckSettings]| checks.iter().position(|own| own.name == check.name);
        // The check's own log is nearest, then the top level, then any other log.
        let distance = |log: &LogSettings| if dir.is_some_and(|dir| log.is_for(dir)) { 0 } else { 2 };
        let mut found = Vec::new();
        for file in self.files.iter().rev() {
            let logs = file.keys.logs.iter().map(|log| (&log.checks, distance(log)));
            for (log_at, (checks, distance)) in logs.chain([(&file.keys.checks, 1)]).enumerate() {
                found.extend(position(checks).map(|at| (distance, file, log_at, at)));
            }
        }
        let nearest = found.into_iter().min_by_key(|(distance, ..)| *distance);
        nearest.and_then(|(_, file, log, at)| place_of(file, log, at, key, true)).unwrap_or_else(|| Place::file(FILE))
    }
}

/// `log` is a position among [`SettingsFile::log_nodes`].
fn place_of(file: &SettingsFile, log: usize, check: usize, key: &str, of_value: bool) -> Option<Place> {
    let logs = file.log_nodes();
    let (key, value) = logs.get(log)?.get("checks")?.items().get(check)?.entry(key)?;
    Some(Place::new(&file.path, &file.text, value.span.clone().filter(|_| of_value).or(key.span.clone())?))
}
