//! How most of a log's records write their status and their fields.

use compact_str::CompactString;
use foldhash::HashMap;

use super::languages::LogLanguages;
use super::vote::{self, Vote, commonest};
use crate::base::words;
use crate::config::{Metadata, Policy};
use crate::document::vocabulary::languages::UNLISTED;
use crate::document::vocabulary::writing::CLAIMS_MORE;
use crate::document::vocabulary::{Label, Language, Languages};
use crate::document::{Document, State, Status, date};
use crate::log::Record;
use crate::markup::FieldForm;

/// A log's style drifts, so only its latest records count.
const SAMPLED_RECORDS: usize = 200;
/// A word is in use for a state if one record in this many with that state has it.
const RAREST_WORD: usize = 5;

#[derive(Debug, Default)]
pub struct FieldStyle {
    /// The word for each state, as the records spell it.
    words: HashMap<State, String>,
    /// The emoji before each state's word, with its space.
    signs: HashMap<State, String>,
    /// How each state's Status section repeats the date, in the form of the setting `status-line`.
    status_lines: HashMap<State, String>,
    /// Whether states are in lower case, by whether they stand in frontmatter.
    is_lower: HashMap<bool, bool>,
    /// The usual form of each field, by its folded label.
    forms: HashMap<CompactString, FieldForm>,
    status_form: Option<FieldForm>,
    pub date: Option<DatePlace>,
    pub languages: LogLanguages,
    /// The languages of the usual labels, where records have them.
    status_label: Option<&'static Language>,
    date_label: Option<&'static Language>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum DatePlace {
    Field(FieldForm),
    /// After the state's word, as in `Accepted (2024-05-01)`, with the marks around it.
    Status {
        before: String,
        after: String,
    },
}

impl FieldStyle {
    pub(super) fn learn(records: &[Record], policy: &Policy) -> FieldStyle {
        let latest: Vec<&Record> = records.iter().rev().take(SAMPLED_RECORDS).collect();
        let documents = || latest.iter().map(|record| &*record.document);
        let languages = LogLanguages::learn(&documents().collect::<Vec<_>>(), policy);
        let keys = documents().flat_map(|document| &document.fields).map(|field| field.key.as_str());
        let status_key = commonest(keys.filter(|key| Label::Status.matches(key)));
        let date_key = commonest(documents().filter_map(Document::date_field).map(|field| field.key.as_str()));
        let mut field_style = FieldStyle {
            languages,
            status_label: status_key.and_then(|key| Languages::of_key(key).nearest(languages.sections)),
            date_label: date_key.and_then(|key| Languages::of_key(key).nearest(languages.sections)),
            status_form: commonest(documents().filter_map(Document::status).map(|status| status.form)),
            date: commonest(documents().filter_map(date_place)),
            ..FieldStyle::default()
        };
        for state in State::ALL {
            let alike: Vec<&Document> =
                latest.iter().filter(|record| record.state == Some(state)).map(|record| &*record.document).collect();
            let word = plainest_word(&alike, state, policy, languages.states);
            field_style.words.extend(word.map(|word| (state, word.to_owned())));
            let sign = commonest(alike.iter().filter_map(|document| Some(sign(document, document.status()?))));
            field_style.signs.extend(sign.map(|sign| (state, sign.to_owned())));
            let line = commonest(alike.iter().map(|document| dated_status_line(document))).flatten();
            field_style.status_lines.extend(line.map(|line| (state, line)));
        }
        let statuses = documents().flat_map(|document| &document.statuses);
        let cases =
            statuses.map(|status| (status.form == FieldForm::Frontmatter, status.word.starts_with(char::is_lowercase)));
        for Vote { value: (is_in_frontmatter, is_lower), .. } in vote::tally(cases) {
            field_style.is_lower.entry(is_in_frontmatter).or_insert(is_lower);
        }
        let fields = documents().flat_map(|document| &document.fields).filter(|field| !field.text.is_empty());
        for Vote { value: (key, form), .. } in vote::tally(fields.map(|field| (&field.key, field.form))) {
            field_style.forms.entry(key.clone()).or_insert(form);
        }
        field_style
    }

    /// The word for `state`. It is in the letter case of the word that it `replaces`, else in the log's.
    pub fn word(&self, state: State, policy: &Policy, form: FieldForm, replaces: Option<&str>) -> String {
        let word = self.uncased_word(state, policy);
        let language = self.language_of(word);
        if let Some(declared) = policy.cased(word) {
            return declared;
        }
        let is_in_frontmatter = form == FieldForm::Frontmatter;
        let is_lower = match replaces {
            Some(old) if is_capitals(old) => return language.upper(word),
            Some(old) => old.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(char::is_lowercase),
            None => self.is_lower.get(&is_in_frontmatter).copied().unwrap_or(is_in_frontmatter),
        };
        if is_lower {
            language.lower(word)
        } else if replaces.is_some() && is_capitals(word) {
            language.capitalise(&language.lower(word))
        } else {
            language.capitalise(word)
        }
    }

    /// The declared word, else the one in use, else that of the log's language.
    fn uncased_word<'a>(&'a self, state: State, policy: &'a Policy) -> &'a str {
        let known =
            if policy.states.is_empty() { self.words.get(&state).map(String::as_str) } else { policy.word_for(state) };
        if let Some(word) = known {
            return word;
        }
        let model = self.words.get(&State::Accepted).or(self.words.get(&State::Proposed)).map_or("", String::as_str);
        let speaks_own_words =
            !self.languages.states.is_listed() || (!model.is_empty() && State::spelled(model).is_none());
        match policy.dialect.word(state) {
            Some(own) if speaks_own_words => own,
            _ => self.languages.states.word_like(state, model),
        }
    }

    /// The language of a word for a state, which for a team's own word is none of those listed.
    pub fn language_of(&self, word: &str) -> &'static Language {
        Languages::of_state(word).nearest(self.languages.states).unwrap_or(&UNLISTED)
    }

    /// What the log calls the field `name`. It is in lower case, unless it is the team's own label.
    pub fn label(&self, name: &str, policy: &Policy, form: FieldForm) -> String {
        if let Some(own) = policy.dialect.label(&words::fold(name)) {
            return own.to_owned();
        }
        // Sites and other tools read the frontmatter, so its keys are English until the log shows otherwise.
        let unseen = if form == FieldForm::Frontmatter { Language::english() } else { self.languages.states };
        match name {
            "status" => self.status_label.unwrap_or(unseen).status.first().to_lowercase(),
            "date" => self.date_label.unwrap_or(unseen).date_label().to_lowercase(),
            "reason" => unseen.reason.first().to_lowercase(),
            "supersedes" if form == FieldForm::Frontmatter => self
                .status_label
                .filter(|language| language.status.first() != "Status")
                .map_or(name.to_owned(), |language| language.supersedes.first().replace(' ', "-")),
            "supersedes" => unseen.supersedes.first().to_owned(),
            _ => name.to_owned(),
        }
    }

    /// The wording of a Status section, with `{state}` and `{date}`, where it is more than the state.
    pub fn status_line<'a>(&'a self, state: State, policy: &'a Policy) -> Option<&'a str> {
        let learned = if policy.learns { self.status_lines.get(&state) } else { None };
        policy.status_line.as_ref().or(learned).map(String::as_str)
    }

    /// The emoji that goes before the word for `state`, or nothing.
    pub fn sign(&self, state: State) -> &str {
        self.signs.get(&state).map_or("", String::as_str)
    }

    /// Where the field with this folded label goes: where the policy says, else where most records have it.
    pub fn form(&self, key: &str, policy: &Policy) -> Option<FieldForm> {
        match (policy.metadata, key, &self.date) {
            (Metadata::Frontmatter, ..) => Some(FieldForm::Frontmatter),
            (Metadata::Bold, ..) => Some(FieldForm::Bold),
            (Metadata::Section, "status", _) => Some(FieldForm::Section),
            (Metadata::Section, ..) => Some(FieldForm::Plain),
            (Metadata::Any, "status", _) => self.status_form,
            (Metadata::Any, "date", Some(DatePlace::Field(form))) => Some(*form),
            (Metadata::Any, ..) => self.forms.get(key).copied(),
        }
    }
}

fn is_capitals(word: &str) -> bool {
    word.len() > 3 && !word.contains(char::is_lowercase) && word.contains(char::is_uppercase)
}

/// The plain word for a state if the log uses it at all, else one in use that says no more. A log that only ever says
/// "Approved" keeps saying it, but one that only says "Implemented" does not.
fn plainest_word<'a>(
    documents: &[&'a Document],
    state: State,
    policy: &Policy,
    language: &Language,
) -> Option<&'a str> {
    let rank = |word: &str| {
        let key = words::fold(&language.lower(word));
        match language.spellings(state).iter().position(|known| words::fold(known) == key) {
            None if policy.own_state(word).or_else(|| State::spelled(word)) == Some(state) => Some(usize::MAX),
            rank => rank,
        }
    };
    let used: Vec<&str> =
        documents.iter().filter_map(|document| document.status()).map(|status| &*status.word).collect();
    let plain = words::fold(language.spellings(state).first());
    let in_use = vote::tally(used.iter().map(|word| words::fold(word)))
        .into_iter()
        .filter(|vote| vote.value == plain || vote.count * RAREST_WORD >= used.len())
        .filter(|vote| !CLAIMS_MORE.iter().any(|stem| vote.value.contains(&*words::fold(stem))))
        .filter_map(|vote| commonest(used.iter().copied().filter(|word| words::fold(word) == vote.value)));
    in_use.filter(|word| rank(word).is_some()).min_by_key(|word| rank(word))
}

fn sign<'a>(document: &'a Document, status: &Status) -> &'a str {
    document.sign_of(status).map_or("", |span| &document.text[span])
}

fn date_place(document: &Document) -> Option<DatePlace> {
    if let Some(field) = document.date_field() {
        return Some(DatePlace::Field(field.form));
    }
    date_after(document.status()?)
}

/// The form of a Status section such as `Accepted — 2024-05-01`, in a record that has a date field as well.
fn dated_status_line(document: &Document) -> Option<String> {
    document.date_field()?;
    let status = document.statuses.iter().find(|status| status.form == FieldForm::Section)?;
    let DatePlace::Status { before, after } = date_after(status)? else { return None };
    Some(format!("{}{{state}}{before}{{date}}{after}", sign(document, status)))
}

fn date_after(status: &Status) -> Option<DatePlace> {
    let (_, remark) = status.text.split_once(&*status.word)?;
    let (before, after) = remark.split_once(date::find_iso(remark)?)?;
    let is_only_a_date = words::split(before).all(|word| word == "on") && !after.contains(char::is_alphanumeric);
    is_only_a_date.then(|| DatePlace::Status { before: before.to_owned(), after: after.to_owned() })
}
