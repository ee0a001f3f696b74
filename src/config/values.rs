//! Setting values that are checked as they are read, so that a mistake is shown at its place.

use std::fmt;

use globset::{GlobBuilder, GlobMatcher};
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

use crate::profile::{self, Pattern};
use crate::record::State;
use crate::{paths, rules, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Warning,
    Error,
}

impl Level {
    pub fn name(self) -> &'static str {
        if self == Level::Error { "error" } else { "warning" }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Switch {
    Error,
    Warning,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleName(pub &'static str);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ProfileName(pub &'static str);

/// A folder, a file or a glob. `*` stays within one folder and `**` crosses folders.
#[derive(Debug, Clone)]
pub struct Glob {
    pub text: String,
    matcher: Option<GlobMatcher>,
}

impl RuleName {
    pub fn parse(name: &str) -> Result<RuleName, String> {
        rules::find(name).map(|rule| RuleName(rule.name)).ok_or_else(|| suggestion(name, &RuleName::all()))
    }

    pub fn all() -> Vec<&'static str> {
        rules::ALL.iter().map(|rule| rule.name).collect()
    }
}

impl Glob {
    pub fn new(text: &str) -> Result<Glob, String> {
        let text = paths::resolve("", &text.replace('\\', "/"))
            .ok_or_else(|| format!("`{text}` leads out of the repository"))?;
        let compile = || GlobBuilder::new(&text).literal_separator(true).build().map(|glob| glob.compile_matcher());
        let matcher =
            text.contains(['*', '?', '[', '{']).then(compile).transpose().map_err(|error| error.to_string())?;
        Ok(Glob { text, matcher })
    }

    pub fn is_literal(&self) -> bool {
        self.matcher.is_none()
    }

    pub fn matches(&self, path: &str) -> bool {
        path == self.text || self.matcher.as_ref().is_some_and(|matcher| matcher.is_match(path))
    }

    /// Whether it matches `path` or a folder above it.
    pub fn covers(&self, path: &str) -> bool {
        self.matches(path)
            || paths::ancestors(path).any(|folder| (!folder.is_empty() || self.is_literal()) && self.matches(folder))
    }
}

/// What to write instead of `word`.
pub fn suggestion(word: &str, valid: &[&str]) -> String {
    match text::nearest(word, valid.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("write one of {}", text::choices(valid)),
    }
}

/// Fails inside the visitor, where serde_yaml still knows the scalar's place.
pub(super) fn checked<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    expecting: &'static str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    struct Checked<F>(&'static str, F);
    impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Checked<F> {
        type Value = T;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str(self.0)
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            (self.1)(text).map_err(E::custom)
        }
    }
    deserializer.deserialize_str(Checked(expecting, parse))
}

fn one_of<'de, D: Deserializer<'de>>(
    deserializer: D,
    kind: &'static str,
    names: &[&'static str],
) -> Result<&'static str, D::Error> {
    checked(deserializer, "a name", |word| {
        let found = names.iter().find(|name| name.eq_ignore_ascii_case(word));
        found
            .copied()
            .ok_or_else(|| format!("unknown {kind} `{}`, expected {}", text::excerpt(word), text::choices(names)))
    })
}

pub fn reason<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    checked(deserializer, "a reason", |reason| match reason.trim() {
        "" => Err("the reason is empty, expected a sentence on why the finding is accepted".to_owned()),
        reason => Ok(reason.to_owned()),
    })
}

impl<'de> Deserialize<'de> for RuleName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_of(deserializer, "rule", &RuleName::all()).map(RuleName)
    }
}

impl<'de> Deserialize<'de> for ProfileName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_of(deserializer, "profile", &profile::names()).map(ProfileName)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = one_of(deserializer, "state", &State::ALL.map(State::name))?;
        State::named(name).ok_or_else(|| de::Error::custom("unknown state"))
    }
}

impl<'de> Deserialize<'de> for Glob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a path or a glob", Glob::new)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a pattern in quotes, such as \"{NNNN}-{slug}\"", Pattern::parse)
    }
}
