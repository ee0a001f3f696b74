//! The settings of one log. A profile is written in this same schema.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::checks::{CheckSettings, Words};
use super::values::{FieldName, Glob, Label, ProfileName, Switch};
use super::views::ViewSettings;
use crate::base::RuleId;
use crate::config::{Allowance, Citations, ImportSettings, Pattern, SectionName};
use crate::document::State;

/// Declares the keys of a log once, for an entry under `logs:` and for the top level. serde's `flatten` would do the
/// same, but it loses the place of a mistake.
macro_rules! log_keys {
    ($($(#[$doc:meta])* pub $key:ident: $type:ty,)*) => {
        /// One decision log. Lists extend the profile's; other values replace it.
        #[derive(Debug, Clone, Default, Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a log, such as `- path: docs/adr`")]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub struct LogSettings {
            /// The log's folder or file, or a glob of folders, from the repository root.
            pub path: Option<Glob>,
            $($(#[$doc])* pub $key: $type,)*
        }

        /// Settings for adrgate, read from `.adrgate.yml` at the root of the repository. A key of a log that stands
        /// here is the default for every log.
        #[derive(Debug, Clone, Default, Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "settings such as `logs:` or `rules:`")]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "Settings"))]
        pub struct TopLevel {
            /// Other files of settings, which these are laid over. `NAME:path` is a file of an import.
            pub extends: Option<Words>,
            /// Other repositories whose records may be cited here, each under a name.
            pub imports: BTreeMap<String, ImportSettings>,
            /// The decision logs. Without this key they are discovered.
            pub logs: Vec<LogSettings>,
            /// Findings to let through.
            pub allow: Vec<Allowance>,
            /// Globs of the paths whose change needs a decision.
            pub needs_record: Vec<Glob>,
            /// How citations of records in other files are scanned.
            pub citations: Citations,
            $($(#[$doc])* pub $key: $type,)*
        }

        impl TopLevel {
            /// The keys that are every log's default.
            pub fn defaults(&self) -> LogSettings {
                LogSettings { path: None, $($key: self.$key.clone(),)* }
            }
        }
    };
}

log_keys! {
    /// The house style. The default, `auto`, learns the log's habits.
    pub profile: Option<ProfileName>,
    /// The prefix of ids whose file names have none.
    pub prefix: Option<String>,
    /// Globs, relative to the log, of files to leave out.
    pub exclude: Vec<Glob>,
    /// What may change in a settled record.
    pub frozen: Option<Frozen>,
    /// `none`, `generated`, or the index files.
    pub index: Option<IndexSetting>,
    /// The log's own words for states.
    pub statuses: BTreeMap<String, State>,
    /// The log's own labels, each with the field that it stands for, such as `status` or `superseded-by`.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, String>"))]
    pub labels: BTreeMap<Label, FieldName>,
    /// The state of a record that gives none.
    pub default_state: Option<State>,
    /// Further allowed frontmatter keys.
    pub keys: Vec<String>,
    /// Required fields.
    pub require: Vec<String>,
    /// Required sections, in order. Each is a heading, or a list of its spellings.
    pub sections: Vec<SectionName>,
    /// The file that new records start from, from the repository root.
    pub template: Option<Glob>,
    /// A team's own checks.
    pub checks: Vec<CheckSettings>,
    /// A team's own generated indexes.
    pub views: Vec<ViewSettings>,
    /// A level for each rule named.
    pub rules: BTreeMap<RuleId, Switch>,
    /// Patterns for a file's name without its extension. New records take the first.
    pub filename: Vec<Pattern>,
    /// The pattern for a title.
    pub title: Option<Pattern>,
    /// Where required fields are written.
    pub metadata: Option<Metadata>,
    /// Whether a frontmatter key that is not declared is an error.
    pub closed_keys: Option<bool>,
    /// Frontmatter keys whose values are lists.
    pub lists: Vec<String>,
    /// Frontmatter keys that hold one value, and never a list or a mapping.
    pub scalars: Vec<String>,
    /// Whether a list or a mapping inside one of `lists` is an error.
    pub flat_lists: Option<bool>,
    /// Whether frontmatter must start on the file's first line.
    pub frontmatter_first: Option<bool>,
    /// The only words that a status may open with.
    pub states: Vec<String>,
    /// The letter case of a state.
    pub state_case: Option<Case>,
    /// Sections whose absence is a warning.
    pub expected_sections: Vec<SectionName>,
    /// Whether files in subfolders are records.
    pub subfolders: Option<Subfolders>,
    /// The folder, relative to the log, for records in each state.
    pub folders: Option<Folders>,
    /// Whether habits are learned on the points that are not declared.
    pub learn: Option<bool>,
    /// Whether a status is the state alone, with no remark or bullet.
    pub bare_status: Option<bool>,
    /// How a new Status section is worded, with `{state}` and `{date}`.
    pub status_line: Option<String>,
    /// Patterns for each item of a relation. With them, only frontmatter states relations.
    pub relation_ids: Vec<Pattern>,
    /// Sections that must hold a paragraph.
    pub prose_sections: Vec<String>,
    /// What a name outside `filename` means.
    pub other_names: Option<OtherNames>,
    /// Globs, relative to the log, of records that indexes leave out.
    pub unindexed: Vec<Glob>,
    /// The index that writing commands create where the log has none.
    pub create_index: Option<IndexForm>,
    /// Whether Notes holds an author, a version and a changelog that writing commands keep.
    pub changelog: Option<bool>,
    /// Whether only people write or move records, as `init` then says in the first record and in a guide.
    pub people_only: Option<bool>,
    /// The text of a section that has nothing to say yet.
    pub filler: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Frozen {
    /// Text may be added under a heading such as Amendment or Notes.
    Amend,
    /// Only the status, relations and formatting may change.
    Strict,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Metadata {
    Frontmatter,
    /// Header lines such as `**Status:** Accepted`.
    Bold,
    /// A `## Status` section, and header lines such as `Date: 2024-05-01`.
    Section,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Case {
    Lower,
    Title,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Subfolders {
    Include,
    Skip,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum OtherNames {
    /// A record with another name is an error.
    Error,
    /// Every document is a record; another name warns, and its stem is its id.
    Warning,
    /// A numbered record predates the style, and is exempt from its rules on form.
    ExemptNumbered,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum IndexForm {
    /// A hand-kept table of ADR, Title, Status and Date.
    Table,
    /// The generated region `ADR records by status`.
    ByStatus,
    /// The generated region `current ADR records`, which shows no states.
    List,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a folder for `proposed`, `accepted` and `retired`")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Folders {
    pub proposed: Option<Glob>,
    pub accepted: Option<Glob>,
    /// For rejected, deprecated and superseded records that have no folder of their own.
    pub retired: Option<Glob>,
    pub rejected: Option<Glob>,
    pub deprecated: Option<Glob>,
    pub superseded: Option<Glob>,
}

impl Folders {
    pub fn of(&self, state: State) -> Option<&str> {
        let folder = match state {
            State::Proposed => &self.proposed,
            State::Accepted => &self.accepted,
            State::Rejected => &self.rejected,
            State::Deprecated => &self.deprecated,
            State::Superseded => &self.superseded,
        };
        let shared = if state.is_retired() { self.retired.as_ref() } else { None };
        folder.as_ref().or(shared).map(|folder| folder.text.as_str())
    }
}

#[derive(Debug, Clone)]
pub enum IndexSetting {
    None,
    /// Only generated regions are checked.
    Generated,
    Files(Vec<Glob>),
}

impl<'de> Deserialize<'de> for IndexSetting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WordOrList;
        impl<'de> Visitor<'de> for WordOrList {
            type Value = IndexSetting;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("`none`, `generated` or a list of files")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<IndexSetting, E> {
                match word {
                    "none" => Ok(IndexSetting::None),
                    "generated" => Ok(IndexSetting::Generated),
                    file if file.contains('.') => {
                        Glob::new(file).map(|file| IndexSetting::Files(vec![file])).map_err(E::custom)
                    }
                    _ => Err(E::invalid_value(de::Unexpected::Str(word), &self)),
                }
            }

            fn visit_seq<A: SeqAccess<'de>>(self, files: A) -> Result<IndexSetting, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(files)).map(IndexSetting::Files)
            }
        }
        deserializer.deserialize_any(WordOrList)
    }
}

impl LogSettings {
    pub(super) fn path_text(&self) -> Option<&str> {
        self.path.as_ref().map(|path| path.text.as_str())
    }

    pub fn is_for(&self, dir: &str) -> bool {
        self.path.as_ref().is_some_and(|path| path.matches(dir))
    }

    /// These settings with `over` laid on top. A check replaces the one of its name.
    pub fn overlaid(mut self, over: LogSettings) -> LogSettings {
        self.checks.retain(|check| over.checks.iter().all(|own| own.name != check.name));
        macro_rules! merge {
            (replace: $($scalar:ident)*; extend: $($list:ident)*) => {{
                let LogSettings { $($scalar,)* $($list,)* } = over;
                $(self.$scalar = $scalar.or(self.$scalar);)*
                $(self.$list.extend($list);)*
            }};
        }
        merge!(
            replace: path profile prefix frozen index template title metadata closed_keys state_case subfolders folders learn
                bare_status status_line other_names create_index changelog people_only filler default_state flat_lists frontmatter_first;
            extend: views exclude checks statuses labels keys require sections rules filename lists states expected_sections relation_ids
                prose_sections unindexed scalars
        );
        self
    }
}
