use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Splice, phrasing, words};
use crate::config::Policy;
use crate::document::{State, Status, StatusKind, Target, Verb, vocabulary};
use crate::edit::Fix;
use crate::log::Record;
use crate::log::style::Style;
use crate::markup::FieldForm;

pub static RULE: Rule = Rule {
    id: RuleId::BadStatus,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error for a typo, template text or a word outside `states`; otherwise warning",
    finds: "A status that is a typo of a state, a template's text, or a word that hardly any other record uses.",
    why: "Indexes, filters and the other rules go by the state. A log's own words are fine once three records use \
        them, or `statuses` maps them.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

[bad] Status: Acepted
[good] Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let mut statuses = record.document.statuses.iter().enumerate();
        statuses.find_map(|(at, status)| {
            StatusCheck { record, policy: &log.policy, status }.judge(at == 0, cx.after.style(log.at))
        })
    })
}

struct StatusCheck<'a> {
    record: &'a Record,
    policy: &'a Policy,
    status: &'a Status,
}

impl StatusCheck<'_> {
    fn judge(&self, is_first: bool, style: Style) -> Option<Finding> {
        let status = self.status;
        if self.policy.filler.as_deref() == Some(&status.word) {
            return None;
        }
        let is_plainly_template = status.kind == StatusKind::Template;
        if is_plainly_template || style.is_templates_status(status) {
            let finding = self.finding("the status is still the template's text");
            return Some(finding.detail("template").warning_if(!is_plainly_template));
        }
        match self.policy.state_of(status) {
            // Prose in a later place is not a second status.
            None if !is_first && typo_of(&status.word).is_none() => None,
            // Nor is the first one again, in the record's own language.
            Some(state) if !is_first && self.record.state == Some(state) && !status.word.is_ascii() => None,
            None if !self.is_listed() => self.unknown(style),
            _ if self.policy.metadata.admits(status.form) => {
                self.unlisted().or_else(|| self.not_bare()).or_else(|| self.wrong_case())
            }
            _ => None,
        }
    }

    fn finding(&self, message: impl Into<String>) -> Finding {
        let mut states: Vec<&str> = self.policy.states.iter().map(String::as_str).collect();
        if states.is_empty() {
            states.extend(State::ALL.map(State::name));
        }
        let cased = states.into_iter().map(|state| self.policy.cased(state).unwrap_or(state.to_owned()));
        Finding::on(self.record, self.status.word_span.clone(), message)
            .detail(self.status.word.to_lowercase())
            .help(format!("write {}", phrasing::choices(cased)))
    }

    fn word(&self) -> String {
        phrasing::excerpt(&self.status.word)
    }

    /// Whether the status opens with one of the words under `states`.
    fn is_listed(&self) -> bool {
        let opening = self.status.text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut phrases = self.policy.states.iter().map(|state| state.to_lowercase().replace(['-', '_'], " "));
        phrases.any(|phrase| vocabulary::match_phrase(opening, &phrase).is_some())
    }

    fn unknown(&self, style: Style) -> Option<Finding> {
        let status = self.status;
        let found = if status.text.len() < 30 && status.text.starts_with(&*status.word) {
            self.finding(format!("`{}` is not a state", phrasing::excerpt(&status.text)))
        } else {
            self.finding(format!("the status opens with `{}`, which is not a state", self.word()))
        };
        if let Some(state) = typo_of(&status.word) {
            let meant =
                if status.word.starts_with(char::is_uppercase) { words::capitalise(state) } else { state.to_owned() };
            return Some(found.help(format!("did you mean `{meant}`?")));
        }
        if !self.policy.states.is_empty() {
            return Some(found);
        }
        if !self.policy.learns || style.is_own_word(status) {
            return None;
        }
        let help = format!("{}, or give your word a meaning with `statuses` in .adrgate.yml", found.help);
        Some(found.warning().help(help))
    }

    fn unlisted(&self) -> Option<Finding> {
        let (status, policy) = (self.status, self.policy);
        // adr-tools wrote `Superceded` for years.
        let is_old_spelling = status.form == FieldForm::Section && status.word.eq_ignore_ascii_case("superceded");
        if policy.states.is_empty() || self.is_listed() || is_old_spelling || policy.own_state(&status.text).is_some() {
            return None;
        }
        Some(self.finding(format!("`{}` is not one of this log's states", self.word())))
    }

    fn not_bare(&self) -> Option<Finding> {
        let (status, policy) = (self.status, self.policy);
        if !policy.bare_status {
            return None;
        }
        if status.is_bulleted {
            let help = "write the state alone on its line, without the bullet";
            return Some(self.finding("the state is written as a bullet").help(help));
        }
        let is_only_a_state =
            status.text == status.word || policy.states.iter().any(|state| state.eq_ignore_ascii_case(&status.text));
        if is_only_a_state || self.links_its_successor() {
            return None;
        }
        let successor = if policy.has_typed_relations() {
            "a successor lists this record under `supersedes`".to_owned()
        } else {
            format!("a successor is written `Superseded by {}`", self.record.document.syntax().link("Title", "path"))
        };
        let mut found = self.finding("the status holds more than the state");
        found.place = self.record.place(status.span.clone());
        Some(found.help(format!("write only `{}`; remarks belong in the body, and {successor}", self.word())))
    }

    fn links_its_successor(&self) -> bool {
        let mut own =
            self.record.document.relations.iter().filter(|relation| self.status.span.contains(&relation.span.start));
        self.status.form == FieldForm::Section
            && own.any(|relation| relation.verb == Verb::SupersededBy && matches!(relation.target, Target::Link(_)))
    }

    fn wrong_case(&self) -> Option<Finding> {
        let status = self.status;
        let cased = self.policy.cased(&status.word)?;
        if cased == status.word || status.word.contains([' ', '-']) {
            return None;
        }
        let is_verbatim = self.record.document.text[status.word_span.clone()] == *status.word;
        let splice = is_verbatim.then(|| Splice::new(status.word_span.clone(), &cased).replacing(&status.word));
        let found = self.finding(format!("the state `{}` is in the wrong letter case", self.word()));
        Some(found.help(format!("write `{cased}`")).fix(Fix::edit(format!("write `{cased}`"), self.record, splice)))
    }
}

pub(super) fn typo_of(word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    // Short and foreign words lie one edit from too many honest ones.
    let spellings = State::ALL
        .iter()
        .flat_map(|state| vocabulary::Language::english().spellings(*state).iter().take(4))
        .filter(|known| known.len() >= 7 && known.ends_with("ed"));
    spellings.chain(["draft"]).find(|known| words::is_near_miss(&word, known))
}
