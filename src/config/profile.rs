//! A log's conventions as data: declared in a profile and the settings, or learned from its records.

use std::collections::BTreeMap;

use crate::base::{Error, Level, Result, RuleId, paths, words};
use crate::config::{Case, LogSettings, Metadata, OtherNames, Settings, Switch};
use crate::document::id::DEFAULT_PREFIX;
use crate::document::vocabulary::match_phrase;
use crate::document::{Reading, State, Status};
use crate::yaml;

pub const DEFAULT: &str = "auto";

const BUILT_IN: [(&str, &str); 8] = [
    ("auto", include_str!("builtin/auto.yml")),
    ("madr", include_str!("builtin/madr.yml")),
    ("nygard", include_str!("builtin/nygard.yml")),
    ("strict", include_str!("builtin/strict.yml")),
    ("story", include_str!("builtin/story.yml")),
    ("spec", include_str!("builtin/spec.yml")),
    ("dated", include_str!("builtin/dated.yml")),
    ("archive", include_str!("builtin/archive.yml")),
];

pub fn names() -> Vec<&'static str> {
    BUILT_IN.iter().map(|(name, _)| *name).collect()
}

/// A built-in profile as its YAML.
pub fn source(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, source)| *source)
}

pub fn built_in(name: &str) -> Result<LogSettings> {
    let source = source(name).ok_or_else(|| Error::new(format!("unknown profile `{name}`")))?;
    yaml::typed(source, 0..source.len())
        .map_err(|problem| Error::new(format!("the built-in profile `{name}` is invalid: {}", problem.message)))
}

/// One log's profile with its settings laid over it.
#[derive(Debug, Clone)]
pub struct Profile {
    /// For showing to people. No behaviour depends on it.
    pub name: &'static str,
    /// Upper case.
    pub prefix: String,
    settings: LogSettings,
}

impl std::ops::Deref for Profile {
    type Target = LogSettings;

    fn deref(&self) -> &LogSettings {
        &self.settings
    }
}

impl Profile {
    /// `forced` is the profile named on the command line.
    pub fn resolve(
        dir: &str,
        entry: Option<&LogSettings>,
        all: &Settings,
        forced: Option<&'static str>,
    ) -> Result<Profile> {
        let name = forced.or(entry.and_then(|entry| entry.profile).map(|name| name.0)).unwrap_or(DEFAULT);
        let everywhere = LogSettings { rules: all.rules.clone(), ..LogSettings::default() };
        let settings = built_in(name)?.overlaid(everywhere).overlaid(entry.cloned().unwrap_or_default());
        let by_folder = if words::fold(paths::file_name(dir)) == "odr" { "ODR" } else { DEFAULT_PREFIX };
        let prefix = settings
            .prefix
            .as_deref()
            .unwrap_or(by_folder)
            .trim_end_matches('-')
            .to_ascii_uppercase()
            .replace('_', "-");
        Ok(Profile { name, prefix, settings })
    }

    pub fn learns(&self) -> bool {
        self.learn == Some(true)
    }

    pub fn requires(&self, key: &str) -> bool {
        self.require.iter().any(|required| words::fold(required) == key)
    }

    pub fn carrier(&self) -> Metadata {
        self.metadata.unwrap_or(Metadata::Any)
    }

    /// Whether only frontmatter keys give relations.
    pub fn has_typed_relations(&self) -> bool {
        !self.relation_ids.is_empty()
    }

    pub fn is_relation_id(&self, text: &str) -> bool {
        self.relation_ids.iter().any(|pattern| pattern.captures(text, &self.prefix).is_some())
    }

    pub fn warns_on_other_names(&self) -> bool {
        self.other_names == Some(OtherNames::Warning)
    }

    /// Whether a record may have this frontmatter key.
    pub fn allows_key(&self, key: &str) -> bool {
        self.closed_keys != Some(true) || self.declared_keys().any(|declared| declared == key)
    }

    pub fn declared_keys(&self) -> impl Iterator<Item = &str> {
        let required = self.require.iter().filter(|_| matches!(self.carrier(), Metadata::Frontmatter | Metadata::Any));
        required.chain(&self.lists).chain(&self.keys).map(String::as_str)
    }

    /// The state that a status gives, by the log's own words first.
    pub fn state_of(&self, status: &Status) -> Option<State> {
        self.own_state(&status.text).or(match status.reading {
            Reading::State(state) => Some(state),
            _ => None,
        })
    }

    /// The state that `statuses` gives to the words that `text` opens with.
    pub fn own_state(&self, text: &str) -> Option<State> {
        let opening = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let matching = self.statuses.iter().filter_map(|(word, state)| {
            Some((match_phrase(opening, &word.to_lowercase().replace(['-', '_'], " "))?, *state))
        });
        matching.max().map(|(_, state)| state)
    }

    /// The word that `states` has for a state, or else the state's own name.
    pub fn word_for(&self, state: State) -> &str {
        let means_it = |word: &&String| {
            self.own_state(word).map_or(state.spellings().contains(&word.to_lowercase().as_str()), |own| own == state)
        };
        self.states.iter().find(means_it).map_or(state.name(), String::as_str)
    }

    /// `word` in the declared letter case, if one is declared.
    pub fn cased(&self, word: &str) -> Option<String> {
        match self.state_case? {
            Case::Lower => Some(word.to_lowercase()),
            Case::Title => Some(words::capitalise(&word.to_lowercase())),
            Case::Any => None,
        }
    }
}

/// What a rule's finding becomes under `levels`: its own level, another, or nothing.
pub fn level_under(levels: &BTreeMap<RuleId, Switch>, rule: RuleId, own: Option<Level>) -> Option<Level> {
    match levels.get(&rule) {
        Some(Switch::Error) => Some(Level::Error),
        Some(Switch::Warning) => Some(Level::Warning),
        Some(Switch::Off) => None,
        None => own,
    }
}
