//! The built-in profiles, which are settings written in the same schema as a team's own.
//!
//! A profile's file may go on, after a `---` line, with the `path` at which its logs are looked for.

use super::{Glob, LogSettings};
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

/// A built-in profile's settings as their YAML.
pub fn source(name: &str) -> Option<&'static str> {
    documents(name).next()
}

pub fn built_in(name: &str) -> Result<LogSettings> {
    let source = source(name).ok_or_else(|| Error::new(format!("unknown profile `{name}`")))?;
    yaml::typed(source, 0..source.len())
        .map_err(|problem| Error::new(format!("the built-in profile `{name}` is invalid: {}", problem.message)))
}

/// The folders in which a profile's logs are looked for, if it names any.
pub fn usual_logs(name: &str) -> Option<Glob> {
    let source = documents(name).nth(1)?;
    yaml::typed::<LogSettings>(source, 0..source.len()).ok()?.path
}

fn documents(name: &str) -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().filter(move |(known, _)| *known == name).flat_map(|(_, file)| file.split("---"))
}
