//! The other repositories that the settings name. An address or a revision that git could take for more is refused here.

use std::fmt;

use serde::{Deserialize, Deserializer};

use super::values::checked;
use crate::base::text::stable_hash;
use crate::base::{Error, Result, paths, phrasing};
use crate::snapshot::Snapshot;

pub const SYNC_HELP: &str = "run `adrgate sync`";

/// Another git repository, at one revision.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an import, such as `{git: https://example.com/acme/architecture, rev: v1}`")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ImportSettings {
    /// Its address, or its path from the repository root.
    #[serde(deserialize_with = "address")]
    git: String,
    /// A commit, a tag or a branch. For a submodule, the default is the commit that it is at.
    #[serde(default, deserialize_with = "revision")]
    rev: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    pub name: String,
    pub address: String,
    pub revision: String,
}

impl Import {
    pub(super) fn new(name: &str, settings: &ImportSettings, snapshot: &Snapshot) -> Result<Import> {
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            let message = format!("`{}` cannot name an import", phrasing::excerpt(name));
            return Err(Error::new(message).help("use letters, digits, `-` and `_`, as in `platform`"));
        }
        let of_submodule = || snapshot.submodule_commit(&paths::resolve("", &settings.git)?);
        let revision = settings.rev.clone().or_else(of_submodule).ok_or_else(|| {
            Error::new(format!("the import `{name}` has no `rev`"))
                .help("add a commit, a tag or a branch; only a submodule needs none")
        })?;
        Ok(Import { name: name.to_owned(), address: settings.git.clone(), revision })
    }

    /// The name of the import's copy in git's folder.
    pub fn key(&self) -> String {
        stable_hash(&format!("{} {}", self.address, self.revision))
    }

    /// Whether the revision is a commit's whole id, and so can never mean another.
    pub fn is_pinned(&self) -> bool {
        matches!(self.revision.len(), 40 | 64) && self.revision.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    /// What a citation may call the import: its name, and the `owner/name` that its address ends in.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        let path = self.address.trim_end_matches('/').trim_end_matches(".git");
        let start = path.rmatch_indices(['/', ':']).nth(1).map(|(at, _)| at + 1).filter(|_| path.contains(':'));
        [self.name.as_str()].into_iter().chain(start.map(|start| &path[start..]))
    }
}

impl fmt::Display for Import {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} at {}", self.name, if self.is_pinned() { &self.revision[..7] } else { &self.revision })
    }
}

fn address<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<String, D::Error> {
    checked(deserializer, "an address or a path", |address| {
        // `ext::sh …` has git run a command. In `[::1]` the colons are a host's.
        let names_a_helper = address.split('[').next().is_some_and(|head| head.contains("::"));
        if address.is_empty() || address.starts_with('-') || names_a_helper || address.contains(char::is_control) {
            return Err("this is no address, expected one such as `https://example.com/acme/architecture`, or a path"
                .to_owned());
        }
        Ok(address.to_owned())
    })
}

fn revision<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Option<String>, D::Error> {
    checked(deserializer, "a commit, a tag or a branch", |name| {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || "-_./+@".contains(c));
        is_plain
            .then(|| Some(name.to_owned()))
            .ok_or_else(|| "this is no revision, expected a commit, a tag or a branch".to_owned())
    })
}
