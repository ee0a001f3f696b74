//! One log's conventions: its profile and its settings, resolved once into plain values.

use std::collections::BTreeMap;

use super::checks::CheckSettings;
use super::log::Folders;
use super::views::ViewSettings;
use super::{
    Case, Frozen, Glob, IndexForm, IndexSetting, LogSettings, Metadata, OtherNames, Pattern, SectionName, Settings,
    Subfolders, Switch, profile,
};
use crate::base::{Level, Result, RuleId, paths, words};
use crate::document::id::DEFAULT_PREFIX;
use crate::document::vocabulary::Dialect;
use crate::document::{State, Status, StatusKind};
use crate::markup::FieldForm;

/// What is declared for one log. [`LogSettings`] documents each field. An `Option` here means that the team has declared nothing.
#[derive(Debug, Clone)]
pub struct Policy {
    /// The profile's name, for showing to people. No behaviour depends on it.
    pub profile: &'static str,
    /// The prefix of ids, in upper case.
    pub prefix: String,
    pub rules: BTreeMap<RuleId, Switch>,
    pub learns: bool,
    pub views: Vec<ViewSettings>,
    pub checks: Vec<CheckSettings>,
    pub frozen: Option<Frozen>,
    pub people_only: bool,

    // Files
    pub exclude: Vec<Glob>,
    pub subfolders: Subfolders,
    pub folders: Folders,
    pub filename: Vec<Pattern>,
    pub other_names: OtherNames,
    pub template: Option<Glob>,

    // Indexes
    pub index: Option<IndexSetting>,
    pub create_index: Option<IndexForm>,
    pub unindexed: Vec<Glob>,

    // The header
    /// `labels` and `statuses`, as the reader takes them.
    pub dialect: Dialect,
    pub title: Option<Pattern>,
    pub metadata: Metadata,
    pub require: Vec<String>,
    pub keys: Vec<String>,
    pub lists: Vec<String>,
    pub scalars: Vec<String>,
    pub flat_lists: bool,
    pub frontmatter_first: bool,
    pub closed_keys: bool,
    pub relation_ids: Vec<Pattern>,

    // The status
    pub states: Vec<String>,
    pub default_state: Option<State>,
    pub state_case: Case,
    pub bare_status: bool,
    pub status_line: Option<String>,

    // Sections
    pub sections: Vec<SectionName>,
    pub expected_sections: Vec<SectionName>,
    pub prose_sections: Vec<String>,
    pub changelog: bool,
    pub filler: Option<String>,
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
            folders: settings.folders.unwrap_or_default(),
            other_names: settings.other_names.unwrap_or(OtherNames::Error),
            metadata: settings.metadata.unwrap_or(Metadata::Any),
            closed_keys: settings.closed_keys.unwrap_or(false),
            state_case: settings.state_case.unwrap_or(Case::Any),
            bare_status: settings.bare_status.unwrap_or(false),
            changelog: settings.changelog.unwrap_or(false),
            people_only: settings.people_only.unwrap_or(false),
            rules: settings.rules,
            frozen: settings.frozen,
            views: settings.views,
            checks: settings.checks,
            exclude: settings.exclude,
            filename: settings.filename,
            template: settings.template,
            index: settings.index,
            create_index: settings.create_index,
            unindexed: settings.unindexed,
            title: settings.title,
            require: settings.require,
            keys: settings.keys,
            lists: settings.lists,
            scalars: settings.scalars,
            flat_lists: settings.flat_lists.unwrap_or(false),
            frontmatter_first: settings.frontmatter_first.unwrap_or(false),
            relation_ids: settings.relation_ids,
            states: settings.states,
            default_state: settings.default_state,
            status_line: settings.status_line,
            sections: settings.sections,
            expected_sections: settings.expected_sections,
            prose_sections: settings.prose_sections,
            filler: settings.filler,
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
        self.require
            .iter()
            .map(|name| words::fold(name))
            .any(|name| name == key || self.dialect.field(&name) == Some(key))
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
        required
            .iter()
            .chain(&self.lists)
            .chain(&self.keys)
            .map(String::as_str)
            .chain(parents)
            .chain(self.dialect.labels())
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
