//! The built-in profiles, which are settings written in the same schema as a team's own.

use super::LogSettings;
use crate::base::{Error, Result};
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
