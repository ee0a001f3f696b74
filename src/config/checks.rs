//! A team's own checks, as they are written under a log or at the top level.

mod expression;
mod mistakes;

use std::fmt;

use compact_str::CompactString;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::values::{self, Switch};
use super::{Globs, SectionName};
use crate::base::{phrasing, words};

pub use expression::Expression;
pub(super) use mistakes::validate;

/// One check. Without `field`, `section` or `file`, it tests each record's text.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a check, such as `{name: owner, field: owner}`")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CheckSettings {
    /// Shown with each finding. `house-rule/NAME` waives this check.
    #[serde(deserialize_with = "name")]
    pub name: String,
    /// A field, wherever a record keeps it; or `title`, `status`, `date` or `filename`.
    pub field: Option<FieldKey>,
    /// A section's heading, or a list of which any one will do.
    pub section: Option<SectionName>,
    /// Other files: a path or a glob from the repository root, or a list of them, in which `!` excludes.
    pub file: Option<Globs>,
    /// A Jinja expression that must be true of each record `r`.
    pub assert: Option<String>,
    /// `prose` keeps `match` and `forbid` out of a document's code and comments.
    #[serde(rename = "in")]
    pub within: Option<Within>,
    /// The record whose decision this enforces. The check applies only while that is accepted.
    pub enforces: Option<String>,
    /// Whether the target may be missing or empty.
    #[serde(default)]
    pub optional: bool,
    /// Whether the target must not be there at all.
    #[serde(default)]
    pub absent: bool,
    /// A regular expression that must match. `^` and `$` match at lines.
    #[serde(rename = "match")]
    pub required: Option<Expression>,
    /// The fewest matches of `match`.
    pub min: Option<usize>,
    /// The most matches of `match`.
    pub max: Option<usize>,
    /// A regular expression that must not match.
    pub forbid: Option<Expression>,
    /// The values that a field may have.
    pub one_of: Option<Words>,
    /// What a field's value must be.
    pub is: Option<ValueKind>,
    /// How many days ago a field's date may be.
    pub max_age: Option<u32>,
    /// The records to check, by `status`, `path` or any field. Without it, all.
    #[serde(rename = "where")]
    pub selection: Option<Selection>,
    /// The level of its findings. Without it, `error`.
    pub level: Option<Switch>,
    /// What to tell the writer.
    pub message: Option<String>,
}

impl CheckSettings {
    pub fn is_off(&self) -> bool {
        self.level == Some(Switch::Off)
    }

    /// Whether the check asks something of its target's content, beyond what it forbids.
    pub fn demands_content(&self) -> bool {
        self.required.is_some() || self.tests_values()
    }

    /// Whether the check has a test that only a field's value can meet.
    pub fn tests_values(&self) -> bool {
        self.one_of.is_some() || self.is.is_some() || self.max_age.is_some()
    }

    pub fn needs_target(&self) -> bool {
        let only_forbids = self.forbid.is_some() && !self.demands_content();
        !self.optional && !self.absent && !only_forbids
    }

    /// The fewest matches that pass.
    pub fn fewest(&self) -> usize {
        self.min.unwrap_or(usize::from(self.max != Some(0)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum ValueKind {
    Date,
    Path,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Within {
    Prose,
}

/// The name of a field, with the folded key that finds it.
#[derive(Debug, Clone)]
pub struct FieldKey {
    pub written: String,
    pub key: CompactString,
}

/// One value, or a list of at least one.
#[derive(Debug, Clone)]
pub struct Words(pub Vec<String>);

/// A record is selected if it meets every part that is given.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    pub statuses: Vec<String>,
    pub paths: Option<Globs>,
    pub fields: Vec<(FieldKey, Words)>,
}

fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    values::checked(deserializer, "a name, such as `no-todo`", |name| {
        // Waivers are listed with commas and spaces between them.
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_')) {
            let name = phrasing::excerpt(name);
            return Err(format!(
                "`{name}` cannot name a check, expected letters, digits, `-` and `_`, as in `no-todo`"
            ));
        }
        Ok(name.to_owned())
    })
}

impl<'de> Deserialize<'de> for FieldKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        values::checked(deserializer, "one field's name, such as `owner`", |name| {
            let key = words::fold(name);
            if key.is_empty() {
                return Err("the field has no name, expected one such as `owner`".to_owned());
            }
            Ok(FieldKey { written: name.to_owned(), key })
        })
    }
}

impl<'de> Deserialize<'de> for Globs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Globs::new(&Words::deserialize(deserializer)?.0).map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        values::one_or_more(deserializer, "a value in quotes, or a list such as `[a, b]`").map(Words)
    }
}

impl<'de> Deserialize<'de> for Selection {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(SelectionVisitor)
    }
}

struct SelectionVisitor;

impl<'de> Visitor<'de> for SelectionVisitor {
    type Value = Selection;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("conditions, such as `{status: accepted, tags: security}`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Selection, A::Error> {
        let mut selection = Selection::default();
        while let Some((name, values)) = map.next_entry::<FieldKey, Words>()? {
            match name.key.as_str() {
                "status" => selection.statuses.extend(values.0),
                "path" => selection.paths = Some(Globs::new(&values.0).map_err(de::Error::custom)?),
                _ => selection.fields.push((name, values)),
            }
        }
        Ok(selection)
    }
}
