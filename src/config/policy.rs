//! One log's conventions: its profile and its settings, resolved once into plain values.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::log::Folders;
use super::{
    Case, Glob, IndexSetting, LogSettings, Metadata, OtherNames, SectionName, Settings, Subfolders, Switch, profile,
};
use crate::base::{Level, Result, RuleId, paths, words};
use crate::document::id::DEFAULT_PREFIX;
use crate::document::vocabulary::Dialect;
use crate::document::{State, Status, StatusKind};
use crate::markup::FieldForm;

/// What is declared for one log. The fields here are the settings that have a default, with that filled in. The rest,
/// such as `policy.sections`, are those of [`LogSettings`], which documents them all.
#[derive(Debug, Clone)]
pub struct Policy {
    /// The log's own entry, laid over the top level and the profile.
    settings: LogSettings,
    /// The profile's name, for showing to people. No behaviour depends on it.
    pub profile: &'static str,
    /// The prefix of ids, in upper case.
    pub prefix: String,
    /// `labels` and `statuses`, as the reader takes them.
    pub dialect: Dialect,
    pub learns: bool,
    pub people_only: bool,
    pub subfolders: Subfolders,
    pub folders: Folders,
    pub other_names: OtherNames,
    pub metadata: Metadata,
    pub flat_lists: bool,
    pub frontmatter_first: bool,
    pub closed_keys: bool,
    pub state_case: Case,
    pub bare_status: bool,
    pub changelog: bool,
}

impl Deref for Policy {
    type Target = LogSettings;

    fn deref(&self) -> &LogSettings {
        &self.settings
    }
}

impl Policy {
    /// The indexes that the settings name.
    pub fn index_files(&self) -> &[Glob] {
        match &self.index {
            Some(IndexSetting::Files(files)) => files,
            _ => &[],
        }
    }

    /// `forced` is the profile named on the command line.
    pub fn resolve(
        dir: &str,
        entry: Option<&LogSettings>,
        all: &Settings,
        forced: Option<&'static str>,
    ) -> Result<Policy> {
        let declared = entry.and_then(|entry| entry.profile).or(all.defaults.profile).map(|name| name.0);
        let profile = forced.or(declared).unwrap_or(profile::DEFAULT);
        let mut everywhere = all.defaults.clone();
        everywhere.checks.retain(|check| check.file.is_none());
        let settings = profile::built_in(profile)?.overlaid(everywhere).overlaid(entry.cloned().unwrap_or_default());
        let by_folder = if words::fold(paths::file_name(dir)) == "odr" { "ODR" } else { DEFAULT_PREFIX };
        let prefix = settings.prefix.as_deref().unwrap_or(by_folder);
        let labels = settings.labels.iter().map(|(label, field)| (label.0.as_str(), field.0.as_str()));
        let dialect = Dialect::new(labels, settings.statuses.iter().map(|(word, state)| (word.as_str(), *state)));
        Ok(Policy {
            dialect,
            profile,
            prefix: prefix.trim_end_matches('-').to_ascii_uppercase().replace('_', "-"),
            learns: settings.learn.unwrap_or(false),
            subfolders: settings.subfolders.unwrap_or(Subfolders::Include),
            folders: settings.folders.clone().unwrap_or_default(),
            other_names: settings.other_names.unwrap_or(OtherNames::Error),
            metadata: settings.metadata.unwrap_or(Metadata::Any),
            closed_keys: settings.closed_keys.unwrap_or(false),
            state_case: settings.state_case.unwrap_or(Case::Any),
            bare_status: settings.bare_status.unwrap_or(false),
            changelog: settings.changelog.unwrap_or(false),
            people_only: settings.people_only.unwrap_or(false),
            flat_lists: settings.flat_lists.unwrap_or(false),
            frontmatter_first: settings.frontmatter_first.unwrap_or(false),
            settings,
        })
    }

    /// Whether a profile or a setting says anything of how a record must look.
    pub fn declares_a_form(&self) -> bool {
        let lists = [&self.require, &self.lists, &self.scalars, &self.states];
        !self.learns
            || lists.iter().any(|list| !list.is_empty())
            || !self.filename.is_empty()
            || !self.sections.is_empty()
            || self.title.is_some()
            || self.metadata != Metadata::Any
            || self.state_case != Case::Any
            || self.closed_keys
            || self.frontmatter_first
            || self.bare_status
            || State::ALL.iter().any(|state| self.folders.of(*state).is_some())
    }

    pub fn requires(&self, key: &str) -> bool {
        let mut required = self.require.iter().map(|name| words::fold(name));
        required.any(|name| name == key || self.dialect.field(&name) == Some(key))
    }

    /// The required sections, then the expected ones.
    pub fn declared_sections(&self) -> impl Iterator<Item = &SectionName> {
        self.sections.iter().chain(&self.expected_sections)
    }

    /// Whether only frontmatter keys give relations.
    pub fn has_typed_relations(&self) -> bool {
        !self.relation_ids.is_empty()
    }

    pub fn is_relation_id(&self, text: &str) -> bool {
        self.relation_ids.iter().any(|pattern| pattern.captures(text, &self.prefix).is_some())
    }

    pub fn warns_on_other_names(&self) -> bool {
        self.other_names == OtherNames::Warning
    }

    /// Whether a record may have this frontmatter key.
    pub fn allows_key(&self, key: &str) -> bool {
        !self.closed_keys || self.declared_keys().any(|declared| declared == key)
    }

    pub fn declared_keys(&self) -> impl Iterator<Item = &str> {
        let required = match self.metadata {
            Metadata::Frontmatter | Metadata::Any => self.require.as_slice(),
            _ => &[],
        };
        let parents = required.iter().filter_map(|name| Some(name.split_once('.')?.0));
        let listed = required.iter().chain(&self.lists).chain(&self.keys).map(String::as_str);
        listed.chain(parents).chain(self.dialect.labels())
    }

    /// The state that a status gives, by the log's own words first.
    pub fn state_of(&self, status: &Status) -> Option<State> {
        self.own_state(&status.text).or(match status.kind {
            StatusKind::State(state) => Some(state),
            _ => None,
        })
    }

    /// The state that `statuses` gives to the words that `text` opens with.
    pub fn own_state(&self, text: &str) -> Option<State> {
        let opening = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        self.dialect.opening_state(opening).map(|(state, _)| state)
    }

    /// The word that `states` has for a state.
    pub fn word_for(&self, state: State) -> Option<&str> {
        let means_it = |word: &&String| self.own_state(word).or_else(|| State::spelled(word)) == Some(state);
        self.states.iter().find(means_it).map(String::as_str)
    }

    /// `word` in the declared letter case, if one is declared.
    pub fn cased(&self, word: &str) -> Option<String> {
        match self.state_case {
            Case::Lower => Some(word.to_lowercase()),
            Case::Title => Some(words::capitalise(&word.to_lowercase())),
            Case::Any => None,
        }
    }
}

impl Metadata {
    /// Whether a status in `form` is where the team declared it.
    pub fn admits(self, form: FieldForm) -> bool {
        match self {
            Metadata::Frontmatter => form == FieldForm::Frontmatter,
            Metadata::Bold => form == FieldForm::Bold,
            Metadata::Section => form == FieldForm::Section,
            Metadata::Any => true,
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
