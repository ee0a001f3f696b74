//! The rules. Each file holds one: its name, its docs, and a function from a [`Context`] to findings.

mod cited;
mod context;
pub mod docs;

mod ambiguous_citation;
mod amendment_mismatch;
mod bad_date;
mod bad_encoding;
mod bad_field;
mod bad_filename;
mod bad_status;
pub mod bad_title;
mod broken_anchor;
pub mod broken_link;
mod cross_log_relation;
mod dangling_citation;
mod dangling_relation;
mod duplicate_id;
pub mod duplicate_title;
mod frozen_edit;
mod hidden_record;
pub mod house_rule;
mod id_mismatch;
mod id_taken;
mod illegal_transition;
pub mod index_markers;
mod index_missing_entry;
mod index_stale;
mod index_wrong_entry;
mod invalid_frontmatter;
mod link_label_mismatch;
mod misfiled_record;
pub mod missing_decision;
mod missing_field;
mod missing_frontmatter;
mod missing_section;
mod numbering_gap;
pub mod placeholder;
pub mod proposed_citation;
mod proposed_dependency;
mod prose_relation;
mod record_removed;
mod record_shape;
mod relation_cycle;
pub mod retired_citation;
mod retired_dependency;
mod section_order;
mod self_relation;
mod stale_log_path;
mod stale_path;
mod status_conflict;
mod supersession_mismatch;
mod unknown_key;
pub mod unreadable_record;
pub mod unresolved_inference;
pub mod unused_allow;
mod unused_check;

pub use context::{Context, Remarks};

use self::context::Requirement;
use crate::base::{Level, RuleId, phrasing, words};
use crate::config::Frozen;
use crate::document::{Document, Heading, vocabulary};
use crate::finding::Finding;
use crate::log::{Log, Record};

pub struct Rule {
    pub id: RuleId,
    pub mode: Mode,
    /// The usual level of its findings, for tools that want one for the whole rule.
    pub level: Level,
    /// The rule's levels without settings, in words.
    pub levels: &'static str,
    pub finds: &'static str,
    pub why: &'static str,
    /// The files before the change in its examples, each under a `==> path <==` line.
    pub given: &'static str,
    /// A change in two versions: the rule reports the one with the `[bad]` lines, and not the one with the `[good]`
    /// lines. The tests run both.
    pub example: &'static str,
    pub check: fn(&Context) -> Vec<Finding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Always,
    /// The rule is silent until `rules:` gives it a level.
    OptIn,
    /// The rule is about generated text. One command repairs that, so a finding is never old for a change that
    /// touches the log or the file, or that declares the view.
    Generated,
    /// The rule is about the markers around generated text. A finding is new to the change that declares the view.
    Markers,
    /// The rule is about the settings, which judge both sides. So a finding is never old for a change to them.
    Settings,
    /// The rule is about a change, so it needs a before side.
    Change,
    /// The rule is about the files that were scanned for citations.
    Citation,
    /// The rule is about citations, and silent by default.
    OptInCitation,
}

impl Mode {
    pub fn is_opt_in(self) -> bool {
        matches!(self, Mode::OptIn | Mode::OptInCitation)
    }

    pub fn is_about_citations(self) -> bool {
        matches!(self, Mode::Citation | Mode::OptInCitation)
    }
}

impl RuleId {
    pub fn rule(self) -> &'static Rule {
        ALL[self as usize]
    }

    pub fn mode(self) -> Mode {
        self.rule().mode
    }
}

impl Finding {
    pub fn mode(&self) -> Option<Mode> {
        self.rule.map(RuleId::mode)
    }

    /// Whether the finding comes from one of the rules about settled records.
    pub fn is_from_a_guard(&self) -> bool {
        GUARDS.iter().any(|rule| self.is(rule.id))
    }
}

/// Every rule, in the order of [`RuleId`].
#[rustfmt::skip]
pub static ALL: &[&Rule] = &[
    &unreadable_record::RULE,
    &hidden_record::RULE,
    &bad_encoding::RULE,
    &bad_filename::RULE,
    &duplicate_id::RULE,
    &id_mismatch::RULE,
    &numbering_gap::RULE,
    &misfiled_record::RULE,
    &missing_frontmatter::RULE,
    &invalid_frontmatter::RULE,
    &unknown_key::RULE,
    &missing_field::RULE,
    &bad_field::RULE,
    &bad_status::RULE,
    &status_conflict::RULE,
    &bad_date::RULE,
    &bad_title::RULE,
    &duplicate_title::RULE,
    &missing_section::RULE,
    &section_order::RULE,
    &placeholder::RULE,
    &record_shape::RULE,
    &house_rule::RULE,
    &unresolved_inference::RULE,
    &dangling_relation::RULE,
    &self_relation::RULE,
    &relation_cycle::RULE,
    &supersession_mismatch::RULE,
    &amendment_mismatch::RULE,
    &retired_dependency::RULE,
    &proposed_dependency::RULE,
    &cross_log_relation::RULE,
    &prose_relation::RULE,
    &broken_link::RULE,
    &broken_anchor::RULE,
    &link_label_mismatch::RULE,
    &index_missing_entry::RULE,
    &index_wrong_entry::RULE,
    &index_stale::RULE,
    &index_markers::RULE,
    &id_taken::RULE,
    &frozen_edit::RULE,
    &illegal_transition::RULE,
    &record_removed::RULE,
    &missing_decision::RULE,
    &stale_path::RULE,
    &stale_log_path::RULE,
    &dangling_citation::RULE,
    &ambiguous_citation::RULE,
    &retired_citation::RULE,
    &proposed_citation::RULE,
    &unused_allow::RULE,
    &unused_check::RULE,
];

/// The rules about settled records.
pub static GUARDS: [&Rule; 3] = [&frozen_edit::RULE, &illegal_transition::RULE, &record_removed::RULE];

/// Whether the settings or the profile give `rule` a level in this log. Teams do on purpose much of what some rules
/// find, so those say it only when asked.
fn is_asked_for(rule: RuleId, log: &Log) -> bool {
    log.policy.rules.contains_key(&rule)
}

/// The level of the three rules about settled records.
fn frozen_level(log: &Log) -> Option<Level> {
    match log.policy.frozen {
        None => Some(Level::Warning),
        Some(Frozen::Amend | Frozen::Strict) => Some(Level::Error),
        Some(Frozen::Off) => None,
    }
}

/// What to do where the settings declare `frozen`, but `record` has no state for it to go by.
fn how_to_guard(record: &Record, log: &Log) -> Option<String> {
    if record.state.is_some() || !matches!(log.policy.frozen, Some(Frozen::Amend | Frozen::Strict)) {
        return None;
    }
    let step = match record.document.status() {
        None => "write a status, or set `default-state: accepted` in .adrgate.yml",
        Some(_) => {
            "give its status a meaning with `statuses` in .adrgate.yml; `default-state` covers only records that have \
             no status"
        }
    };
    Some(format!("`frozen` guards only settled records: {step}"))
}

/// A heading for a message, as the document's markup writes it.
fn heading_sample(document: &Document, level: u8, text: &str) -> String {
    let heading = document.syntax().heading(level, text, &document.text);
    // An underline does not fit in a sentence.
    format!("`{}`", if heading.contains('\n') { text } else { &heading })
}

/// What to do about a missing section, which may be there under nearly that name.
fn how_to_add_section(document: &Document, name: &str, level: Option<u8>) -> String {
    let key = vocabulary::section_key(name);
    let is_near = |(_, heading): &(usize, &Heading)| {
        heading.key.starts_with(key.as_str())
            || heading.key.ends_with(key.as_str())
            || words::is_near_miss(&heading.key, &key)
    };
    match document.sections().find(is_near) {
        Some((_, near)) if near.key == key => {
            format!("write its heading as {}", heading_sample(document, level.unwrap_or(2), name))
        }
        Some((_, near)) => format!("rename `{}` to `{name}`, if that is the section", phrasing::excerpt(&near.text)),
        None => format!("add {}", heading_sample(document, level.unwrap_or(2), name)),
    }
}

pub fn how_to_waive(rule: impl std::fmt::Display) -> String {
    format!("if it is meant, commit with `ADRGATE_ALLOW={rule}` and the trailer `Adrgate-Allow: {rule}`")
}

const ONE_RECORD: &str = "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
";

const ONE_LISTED_RECORD: &str = "\
==> adr/README.md <==
| ADR | Status |
|---|---|
| [1](0001-use-postgresql.md) | Accepted |
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
";

const THREE_RECORDS: &str = "\
==> adr/0001-use-postgresql.md <==
---
status: accepted
date: 2024-01-01
---
# Use PostgreSQL
## Context
Orders must last.
==> adr/0002-use-redis.md <==
---
status: accepted
date: 2024-02-01
---
# Use Redis
## Context
Pages are slow.
==> adr/0003-use-rust.md <==
---
status: accepted
date: 2024-03-01
---
# Use Rust
## Context
Memory is short.
";

#[cfg(test)]
mod tests;
