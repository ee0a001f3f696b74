use std::collections::BTreeSet;

use super::house_rule::files_of;
use super::{Context, Finding, Mode, ONE_RECORD, Rule};
use crate::base::{Level, RuleId, phrasing, words};
use crate::config::checks::{CheckSettings, FieldKey};
use crate::config::{Glob, relocate};
use crate::edit::{FileEdit, Fix};
use crate::load::PlacedCheck;
use crate::log::{Record, value};
use crate::markup::Frontmatter;

pub static RULE: Rule = Rule {
    id: RuleId::UnusedCheck,
    mode: Mode::Settings,
    level: Level::Warning,
    levels: "warning",
    finds: "One of a log's `checks` does not work as written: a glob of it matches no file, it misspells a field, or the decision that it \
            `enforces` is retired or missing.",
    why: "A check that is silently dead is worse than none, because the team relies on it.",
    given: ONE_RECORD,
    example: "\
==> .adrgate.yml <==
logs:
  - path: adr
    checks:
[bad]       - {name: no-todo, forbid: TODO, where: {statsu: accepted}}
[good]       - {name: no-todo, forbid: TODO, where: {status: accepted}}
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for placed in cx.after.checks().filter(|placed| !placed.check.is_off()) {
        let review = CheckReview { cx, placed, check: placed.check };
        findings.extend(review.decision().or_else(|| review.paths()).or_else(|| review.names()));
    }
    // Several logs may share a check.
    let mut seen = BTreeSet::new();
    findings.retain(|finding| seen.insert(finding.identity.detail.clone()));
    findings
}

/// Looks for a reason why one check can never fire.
struct CheckReview<'a> {
    cx: &'a Context<'a>,
    placed: PlacedCheck<'a>,
    check: &'a CheckSettings,
}

impl CheckReview<'_> {
    /// A check of an imported policy is shown at the line that brings it in, which is one that the team can edit.
    fn finding(&self, key: &str, problem: &str) -> Finding {
        let (place, name) = (self.cx.after.place_in_check(self.placed, key), &self.check.name);
        let finding = match self.cx.after.settings.files.last() {
            Some(own) if self.import().is_some() => {
                Finding::new(own.place_of("extends", 0), format!("the check `{name}` of {} {problem}", place.path))
            }
            _ => Finding::new(place, format!("the check `{name}` {problem}")),
        };
        finding.warning().detail(format!("{name} {key}"))
    }

    /// The import whose policy the check is written in.
    fn import(&self) -> Option<&str> {
        let path = self.cx.after.place_in_check(self.placed, "name").path;
        self.cx.after.settings.files.iter().find(|file| file.path == path)?.import.as_deref()
    }

    /// The records of every log that has this very check.
    fn records(&self) -> impl Iterator<Item = &Record> {
        let side = self.cx.after;
        let sharing =
            side.logs.iter().filter(|log| log.policy.checks.iter().any(|other| other.name == self.check.name));
        sharing.flat_map(|log| side.records_of(log))
    }

    fn decision(&self) -> Option<Finding> {
        let name = phrasing::excerpt(self.check.enforces.as_deref()?);
        if self.cx.after.is_on(self.placed) {
            return None;
        }
        let enforced = self.cx.after.enforced_by(self.placed);
        let Some(record) = enforced.iter().min_by_key(|record| record.is_retired()) else {
            let finding = self.finding("enforces", &format!("is off, since there is no record `{name}`"));
            return Some(finding.help("correct the id (`adrgate list` shows them), or delete the check"));
        };
        let state = record.state.filter(|state| state.is_retired())?;
        let help = match self.cx.after.home_of(record).live_end(record) {
            Some(next) => {
                // In an import's own policy, a bare id means its record.
                let id = if next.import.as_deref() == self.import() { next.own_label() } else { &next.label };
                format!("if {} asks for the same, write `enforces: {id}`; if not, delete the check", next.label)
            }
            None => "nothing replaces that decision, so delete the check".to_owned(),
        };
        Some(self.finding("enforces", &format!("is off, since {} is {state}", record.label)).help(help))
    }

    fn paths(&self) -> Option<Finding> {
        let snapshot = &self.cx.after.snapshot;
        let (key, globs) = match (&self.check.file, &self.check.selection) {
            (Some(globs), _) => ("file", globs),
            (None, Some(selection)) if self.records().next().is_some() => ("where", selection.paths.as_ref()?),
            _ => return None,
        };
        let new_path = |glob: &str| {
            let change = self.cx.change?;
            relocate::by_fixed_part(glob, &|path| change.destination(path))
                .filter(|_| globs.0.iter().any(|(own, _)| own.text == glob))
        };
        let is_dead = |(glob, includes): &&(Glob, bool)| {
            let counts = |path: &str| !includes || globs.covers(path);
            if key == "where" {
                return !self.records().any(|record| glob.covers(&record.path) && counts(&record.path));
            }
            // A file that must not be there may well be absent, and the check itself misses one that must, unless it has moved.
            let is_judged =
                !includes || !self.check.absent && (!self.check.needs_target() || new_path(&glob.text).is_some());
            is_judged && !files_of(glob, snapshot).any(counts)
        };
        // A policy is written for many repositories, and few have every kind of file.
        let (dead, includes) = globs.0.iter().find(is_dead).filter(|_| self.import().is_none())?;
        let (what, mark) = (if key == "file" { "file" } else { "record" }, if *includes { "" } else { "!" });
        let finding =
            self.finding(key, &format!("names `{mark}{}`, which matches no {what}", phrasing::excerpt(&dead.text)));
        let Some(new) = new_path(&dead.text) else {
            let help = "correct it; a path starts at the repository's root, and only `**` crosses folders";
            return Some(finding.help(help));
        };
        let file = self.cx.after.place_in_check(self.placed, key);
        let splices = relocate::relocations(&file.text, &new_path).into_iter().map(|found| found.splice).collect();
        let edit = FileEdit { file, splices };
        Some(finding.help(format!("it has moved; write `{mark}{new}`")).fix(Fix::following_a_move(vec![edit])))
    }

    fn names(&self) -> Option<Finding> {
        let check = self.check;
        let selecting = check.selection.iter().flat_map(|it| &it.fields).map(|(name, _)| ("where", name));
        let target = check.field.iter().filter(|_| !check.needs_target() && !check.absent).map(|name| ("field", name));
        selecting.chain(target).find_map(|(key, name)| {
            let meant = self.meant_by(name)?;
            let problem = format!("names the field `{}`, which no record has", phrasing::excerpt(&name.written));
            Some(self.finding(key, &problem).help(format!("did you mean `{meant}`?")))
        })
    }

    /// The field that a name misspells, if no record has the name itself.
    fn meant_by(&self, name: &FieldKey) -> Option<String> {
        let field_in = |record| value::each(record, &self.cx.after.log_of(record).policy, &name.key, &mut |_| {});
        if self.records().any(|record| field_in(record).is_some()) {
            return None;
        }
        let mut known = BTreeSet::from(["status", "path", "title", "filename"].map(str::to_owned));
        for document in self.records().map(|record| &record.document) {
            known.extend(document.frontmatter.iter().flat_map(Frontmatter::nested).map(|(name, _)| name));
            for label in document.fields.iter().map(|field| &document.text[field.label_span.clone()]) {
                if !known.contains(label) {
                    known.insert(label.to_owned());
                }
            }
        }
        let meant = known.iter().find(|known| words::is_near_miss(&name.key, &words::fold(known)))?;
        Some(meant.to_lowercase())
    }
}
