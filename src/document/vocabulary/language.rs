//! Tells which language some words are in, and words a status in it.

use super::languages::{ALL, Language, UNLISTED, WordList};
use super::{State, Topic, Verb, keys, phrases};
use crate::base::words;

/// How many of a state's first spellings may be forms of one word, as `aceptado` and `aceptada` are.
const MAX_FORMS: usize = 4;

/// Some of the languages, a bit for each place in [`ALL`].
#[derive(Debug, Clone, Copy, Default)]
pub struct Languages(u64);

impl Languages {
    /// The languages that have this word for a state.
    pub fn of_state(word: &str) -> Languages {
        let mut languages = Languages::default();
        for spelling in phrases::spellings_of(word) {
            languages.insert(spelling.language);
        }
        languages
    }

    /// The languages that have this folded label or section name.
    pub fn of_key(key: &str) -> Languages {
        keys::meaning(key).languages
    }

    pub(super) fn insert(&mut self, place: usize) {
        self.0 |= 1 << place;
    }

    pub fn contains(self, language: &Language) -> bool {
        self.iter().any(|own| own.name == language.name)
    }

    fn iter(self) -> impl Iterator<Item = &'static Language> {
        ALL.iter().enumerate().filter(move |(place, _)| self.0 & (1 << place) != 0).map(|(_, language)| language)
    }

    /// `preferred` if it is among them, and else the first.
    pub fn nearest(self, preferred: &'static Language) -> Option<&'static Language> {
        if self.contains(preferred) { Some(preferred) } else { self.iter().next() }
    }
}

impl Language {
    pub fn english() -> &'static Language {
        &ALL[0]
    }

    pub fn is_english(&self) -> bool {
        self.name == Language::english().name
    }

    pub fn is_listed(&self) -> bool {
        self.name != UNLISTED.name
    }

    pub fn spellings(&self, state: State) -> WordList {
        match state {
            State::Proposed => self.proposed,
            State::Accepted => self.accepted,
            State::Rejected => self.rejected,
            State::Deprecated => self.deprecated,
            State::Superseded => self.superseded,
        }
    }

    pub fn verbs(&self, verb: Verb) -> WordList {
        match verb {
            Verb::Supersedes => self.supersedes,
            Verb::SupersededBy => self.superseded_by,
            Verb::Amends => self.amends,
            Verb::AmendedBy => self.amended_by,
            Verb::DependsOn => self.depends_on,
            Verb::DependedOnBy => self.depended_on_by,
            Verb::Implements => self.implements,
            Verb::ImplementedBy => self.implemented_by,
            Verb::Extends => self.extends,
            Verb::Related => self.related,
        }
    }

    pub fn sections(&self, topic: Topic) -> WordList {
        match topic {
            Topic::Context => self.context,
            Topic::Decision => self.decision,
            Topic::Options => self.options,
            Topic::Rationale => self.rationale,
            Topic::Consequences => self.consequences,
            Topic::Confirmation => self.confirmation,
            Topic::Constraints => self.constraints,
            Topic::Notes => self.notes,
        }
    }

    /// The plainest word for `state`, in the gender of `model`: after `aceptada`, `rechazada` and not `rechazado`.
    pub fn word_like(&self, state: State, model: &str) -> &'static str {
        let (plainest, model) = (self.spellings(state).first(), model.to_lowercase());
        let stem = &plainest[..plainest.char_indices().nth_back(1).map_or(0, |(at, _)| at)];
        let rhyme = |word: &str| word.chars().rev().zip(model.chars().rev()).take_while(|(a, b)| a == b).count();
        let mut best = plainest;
        for form in self.spellings(state).iter().take(MAX_FORMS) {
            if !stem.is_empty() && form.starts_with(stem) && rhyme(form) > rhyme(best) {
                best = form;
            }
        }
        best
    }

    /// A status that names its successor. `word` is the log's for superseded.
    pub fn naming_successor(&self, word: &str, successor: &str) -> String {
        match (self.around.first(), self.by.first()) {
            ("", "") => format!("{word} {successor}"),
            ("", by) => format!("{word} {by} {successor}"),
            (around, _) => around.replace("{}", successor),
        }
    }

    /// The shortest label for a date. `Data` is among the other dates, since English has it for something else.
    pub fn date_label(&self) -> &'static str {
        let (plain, other) = (self.date.first(), self.other_date.first());
        if plain.starts_with(other) { other } else { plain }
    }

    pub fn upper(&self, text: &str) -> String {
        if self.has_dotless_i { text.replace('i', "İ").to_uppercase() } else { text.to_uppercase() }
    }

    pub fn lower(&self, text: &str) -> String {
        if self.has_dotless_i { text.replace('I', "ı").replace('İ', "i").to_lowercase() } else { text.to_lowercase() }
    }

    pub fn capitalise(&self, text: &str) -> String {
        match text.strip_prefix('i') {
            Some(rest) if self.has_dotless_i => format!("İ{rest}"),
            _ => words::capitalise(text),
        }
    }
}
