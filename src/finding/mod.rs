//! What a rule reports. One type feeds every output format.

mod identity;

use std::borrow::Cow;

pub use identity::{FindingKey, Identity, Keys};

use crate::base::{Level, Place, RuleId, Span, text};
use crate::config::Waiver;
use crate::edit::Fix;
use crate::index::Index;
use crate::index::view::View;
use crate::load::Side;
use crate::log::{LogId, Record, RecordId};
use crate::reference::Reference;

const LINE_WAIVER: &str = "adrgate: allow-next-line ";
const MAX_WAIVER_BYTES: usize = 1000;

#[derive(Debug, Clone)]
pub struct Finding {
    /// The checker fills in the rule. A fault in a command's input has none.
    pub rule: Option<RuleId>,
    /// For `house-rule`, the name of the team's check.
    pub check: Option<String>,
    pub level: Level,
    pub message: String,
    pub place: Place,
    /// What to say under the quoted span.
    pub label: String,
    pub related: Vec<(Place, String)>,
    pub note: String,
    pub help: String,
    pub fix: Option<Fix>,
    pub identity: Identity,
    /// The identity as text, filled in by the checker.
    pub key: FindingKey,
    /// Whether the before side has it too.
    pub is_old: bool,
    /// A party to a new fault that is not to blame for it, and is not reported.
    pub is_bystander: bool,
    /// Whether a pull request may have excused it, so that it fails nothing, even where warnings do.
    pub is_excused: bool,
    /// Whether its record must give up its number. The checker then writes a help that offers a free one.
    pub needs_number: bool,
    /// Whether the change's own edit to the settings or the baseline would keep it from being reported.
    pub is_hidden_by_change: bool,
    /// The message without the text that it quotes, where that text may be a secret.
    pub discreet_message: Option<String>,
}

impl Finding {
    /// A new finding is an error.
    pub fn new(place: Place, message: impl Into<String>) -> Finding {
        Finding {
            rule: None,
            check: None,
            level: Level::Error,
            message: message.into(),
            place,
            label: String::new(),
            related: Vec::new(),
            note: String::new(),
            help: String::new(),
            fix: None,
            identity: Identity::default(),
            key: FindingKey::default(),
            is_old: false,
            is_bystander: false,
            is_excused: false,
            needs_number: false,
            is_hidden_by_change: false,
            discreet_message: None,
        }
    }

    pub fn on(record: &Record, span: Span, message: impl Into<String>) -> Finding {
        let identity = Identity { log: Some(record.log), records: vec![record.at], ..Identity::default() };
        Finding { identity, ..Finding::new(record.place(span), message) }
    }

    /// A finding about a whole record, which points at its title.
    pub fn on_file(record: &Record, message: impl Into<String>) -> Finding {
        Finding::on(record, record.document.headline(), message)
    }

    pub fn on_index(side: &Side, index: &Index, span: Span, message: impl Into<String>) -> Finding {
        let identity = Identity { log: Some(index.log), index: index.name(side).to_owned(), ..Identity::default() };
        Finding { identity, ..Finding::new(index.page.place(span), message) }
    }

    pub fn on_view(view: &View, span: Span, message: impl Into<String>) -> Finding {
        let identity = Identity { log: Some(view.log), index: view.path().to_owned(), ..Identity::default() };
        let start = view.settings.between.as_ref().map_or("", |[start, _]| &start.0);
        Finding { identity, ..Finding::new(view.place(span), message) }.detail(format!("view {start}"))
    }

    pub fn on_citation(citation: &Reference, message: impl Into<String>) -> Finding {
        Finding::new(citation.place.clone(), message).tied_to_file().detail(citation.written())
    }

    pub fn is(&self, rule: RuleId) -> bool {
        self.rule == Some(rule)
    }

    /// The log that the finding is about, or else the one that its file lies in.
    pub fn log(&self, side: &Side) -> Option<LogId> {
        self.identity.log.or_else(|| side.log_at(&self.place.path))
    }

    pub fn rule_name(&self) -> &'static str {
        self.rule.map_or("", RuleId::name)
    }

    /// The narrowest name that waives the finding: its rule's, or `house-rule/NAME`.
    pub fn full_name(&self) -> Cow<'static, str> {
        match &self.check {
            Some(check) => format!("{}/{check}", self.rule_name()).into(),
            None => self.rule_name().into(),
        }
    }

    pub fn is_waived_by(&self, waiver: &Waiver) -> bool {
        waiver.covers(self.rule, self.check.as_deref())
    }

    /// The line above the finding, if that is a comment `adrgate: allow-next-line RULE` for its rule.
    pub fn waiving_line(&self) -> Option<&str> {
        let text = &self.place.text;
        let start = text[..self.place.span.start].rfind('\n')?;
        let above = text[..start].rsplit('\n').next()?;
        self.is_waiving_comment(above).then_some(above)
    }

    /// Whether the finding points into the text of a comment that waives its own rule.
    pub fn is_in_own_waiver(&self) -> bool {
        let line = self.place.text.line_at(self.place.span.start);
        let opening = self.place.text.get(line.start..self.place.span.start).unwrap_or("");
        // The comment's mark comes first, so only the start of a long line is searched.
        let line = &self.place.text[line];
        let head = text::head(line, MAX_WAIVER_BYTES);
        head.find(LINE_WAIVER).is_some_and(|at| at <= opening.len()) && self.is_waiving_comment(head)
    }

    fn is_waiving_comment(&self, line: &str) -> bool {
        let Some((marks, order)) = line.split_once(LINE_WAIVER) else { return false };
        let is_comment = !marks.trim().is_empty()
            && (!marks.contains(char::is_alphanumeric) || marks.trim().eq_ignore_ascii_case("rem"));
        let mut names = order.split_whitespace().next().unwrap_or("").trim_end_matches(':').split(',');
        is_comment && names.any(|name| Waiver::parse(name).is_ok_and(|waiver| self.is_waived_by(&waiver)))
    }

    /// Makes the finding a warning that fails no run.
    pub fn excuse(&mut self, reason: &str) {
        (self.level, self.is_excused) = (Level::Warning, true);
        self.add_note(&format!("this does not fail, because {reason}"));
    }

    pub fn level(self, level: Level) -> Finding {
        Finding { level, ..self }
    }

    pub fn warning(self) -> Finding {
        self.level(Level::Warning)
    }

    pub fn warning_if(self, is_warning: bool) -> Finding {
        if is_warning { self.warning() } else { self }
    }

    pub fn label(self, label: impl Into<String>) -> Finding {
        Finding { label: label.into(), ..self }
    }

    pub fn note(self, note: impl Into<String>) -> Finding {
        Finding { note: note.into(), ..self }
    }

    pub fn add_note(&mut self, note: &str) {
        let gap = if self.note.is_empty() { "" } else { "; " };
        self.note = format!("{}{gap}{note}", self.note);
    }

    pub fn help(self, help: impl Into<String>) -> Finding {
        Finding { help: help.into(), ..self }
    }

    pub fn fix(self, fix: Option<Fix>) -> Finding {
        Finding { fix, ..self }
    }

    pub fn needing_a_number(self) -> Finding {
        Finding { needs_number: true, ..self }
    }

    pub fn related(mut self, place: Place, message: impl Into<String>) -> Finding {
        self.related.push((place, message.into()));
        self
    }

    pub fn related_each(self, places: impl IntoIterator<Item = Place>, message: &str) -> Finding {
        places.into_iter().fold(self, |finding, place| finding.related(place, message))
    }

    /// Points at the status of `record`, unless that is in another repository.
    pub fn related_state(self, record: &Record) -> Finding {
        match (record.state, &record.import) {
            (Some(state), None) => self.related(record.status_place(), format!("{state} here")),
            _ => self,
        }
    }

    /// The detail tells a finding from the rule's other findings on the same record.
    pub fn detail(mut self, detail: impl Into<String>) -> Finding {
        self.identity.detail = detail.into();
        self
    }

    /// Ties a finding that is on no record to a log, whose settings then give its level.
    pub fn in_log(mut self, log: LogId) -> Finding {
        self.identity.log = Some(log);
        self
    }

    /// Makes the finding's file part of its identity, wherever that file moves.
    pub fn tied_to_file(mut self) -> Finding {
        self.identity.file.clone_from(&self.place.path);
        self
    }

    /// Makes other records part of the finding's identity, whatever they come to be called.
    pub fn involving(mut self, records: impl IntoIterator<Item = RecordId>) -> Finding {
        self.identity.records.extend(records);
        self
    }
}
