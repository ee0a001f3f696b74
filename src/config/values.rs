//! Setting values that are checked as they are read, so that a mistake is shown at its place.

use std::fmt;
use std::marker::PhantomData;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use crate::base::{ItemKind, RuleId, paths, phrasing, words};
use crate::config::{Allowed, Pattern, Waiver, profile};
use crate::document::{State, vocabulary};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Switch {
    Error,
    Warning,
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ProfileName(pub &'static str);

/// A team's own word for a field.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(pub String);

/// Any field's name, unless it is a slip for one that has a meaning.
#[derive(Debug, Clone)]
pub struct FieldName(pub String);

/// A folder, a file or a glob. `*` stays within one folder and `**` crosses folders.
#[derive(Debug, Clone)]
pub struct Glob {
    pub text: String,
    /// Whether it was written with a leading `/`.
    pub is_rooted: bool,
    matcher: Option<GlobMatcher>,
}

/// Globs in order, of which the last that covers a path decides. One that opens with `!` excludes.
#[derive(Debug, Clone, Default)]
pub struct Globs(pub Vec<(Glob, bool)>);

impl Globs {
    pub fn new(texts: &[String]) -> Result<Globs, String> {
        let read = |text: &String| Ok((Glob::new(text.trim_start_matches('!'))?, !text.starts_with('!')));
        let mut globs: Vec<(Glob, bool)> = texts.iter().map(read).collect::<Result<_, String>>()?;
        if globs.iter().all(|(_, includes)| !includes) {
            globs.insert(0, (Glob::new("")?, true));
        }
        Ok(Globs(globs))
    }

    pub fn included(&self) -> impl Iterator<Item = &Glob> {
        self.0.iter().filter(|(_, includes)| *includes).map(|(glob, _)| glob)
    }

    pub fn covers(&self, path: &str) -> bool {
        self.0.iter().rfind(|(glob, _)| glob.covers(path)).is_some_and(|(_, includes)| *includes)
    }
}

impl Glob {
    pub fn new(text: &str) -> Result<Glob, String> {
        let is_rooted = text.starts_with('/');
        let text = paths::resolve("", &text.replace('\\', "/"))
            .ok_or_else(|| format!("`{text}` leads out of the repository"))?;
        let compile = || GlobBuilder::new(&text).literal_separator(true).build().map(|glob| glob.compile_matcher());
        let matcher =
            text.contains(['*', '?', '[', '{']).then(compile).transpose().map_err(|error| error.to_string())?;
        Ok(Glob { text, is_rooted, matcher })
    }

    pub fn is_literal(&self) -> bool {
        self.matcher.is_none()
    }

    /// The path itself, or the folder that holds all that the glob can match.
    pub fn fixed_part(&self) -> &str {
        self.text.find(['*', '?', '[', '{']).map_or(&self.text, |wildcard| paths::parent(&self.text[..wildcard]))
    }

    pub fn matches(&self, path: &str) -> bool {
        path == self.text || self.matcher.as_ref().is_some_and(|matcher| matcher.is_match(path))
    }

    /// Whether the glob matches `path` or a folder above it.
    pub fn covers(&self, path: &str) -> bool {
        self.matches(path)
            || paths::ancestors(path).any(|folder| (!folder.is_empty() || self.is_literal()) && self.matches(folder))
    }
}

/// Reads a scalar through `parse`. It fails inside the visitor, where serde_yaml still knows the scalar's place.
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

/// Reads one value, or a list of at least one.
pub(super) fn one_or_more<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    expecting: &'static str,
) -> Result<Vec<T>, D::Error> {
    struct OneOrMore<T>(&'static str, PhantomData<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrMore<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str(self.0)
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
            Ok(vec![T::deserialize(de::value::StrDeserializer::new(text))?])
        }

        fn visit_bool<E: de::Error>(self, value: bool) -> Result<Vec<T>, E> {
            self.visit_str(&value.to_string())
        }

        fn visit_u64<E: de::Error>(self, value: u64) -> Result<Vec<T>, E> {
            self.visit_str(&value.to_string())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
            let items = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
            if items.is_empty() {
                return Err(de::Error::custom("the list is empty, expected at least one value"));
            }
            Ok(items)
        }
    }
    deserializer.deserialize_any(OneOrMore(expecting, PhantomData))
}

fn one_of<'de, D: Deserializer<'de>>(
    deserializer: D,
    kind: &'static str,
    names: &[&'static str],
) -> Result<&'static str, D::Error> {
    checked(deserializer, "a name", |word| {
        let found = names.iter().find(|name| name.eq_ignore_ascii_case(word));
        found.copied().ok_or_else(|| {
            format!("unknown {kind} `{}`, expected {}", phrasing::excerpt(word), phrasing::choices(names))
        })
    })
}

pub fn reason<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    checked(deserializer, "a reason", |reason| match reason.trim() {
        "" => Err("the reason is empty, expected a sentence on why the finding is accepted".to_owned()),
        reason => Ok(reason.to_owned()),
    })
}

impl<'de> Deserialize<'de> for RuleId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a name", |name| match waiver(name)? {
            Waiver { rule, check: None } => Ok(rule),
            _ => Err("`rules` takes whole rules, expected `level:` on the check itself".to_owned()),
        })
    }
}

impl<'de> Deserialize<'de> for Allowed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a name", |name| match ItemKind::ALL.into_iter().find(|kind| kind.name() == name) {
            Some(kind) => Ok(Allowed::Items(kind)),
            None => waiver(name).map(Allowed::Findings),
        })
    }
}

fn waiver(name: &str) -> Result<Waiver, String> {
    Waiver::parse(name).or_else(|_| RuleId::parse(&name.to_ascii_lowercase()).map(Waiver::from)).map_err(|_| {
        format!("unknown rule `{}`, expected {}", phrasing::excerpt(name), phrasing::choices(RuleId::names()))
    })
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

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a label", |label| {
            if !label.contains(char::is_alphabetic) {
                return Err(format!("the label `{}` has no letter, expected a word", phrasing::excerpt(label)));
            }
            Ok(Label(label.trim().trim_end_matches([':', '：']).to_owned()))
        })
    }
}

impl<'de> Deserialize<'de> for FieldName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a field's name, such as `status`", |name| {
            if !name.contains(char::is_alphabetic) {
                return Err("the label stands for no field, expected a name such as `status` or `date`".to_owned());
            }
            if let Some(known) = vocabulary::misspelt_field(&words::fold(name)) {
                return Err(format!("unknown field `{}`, expected `{known}`", phrasing::excerpt(name)));
            }
            Ok(FieldName(name.to_owned()))
        })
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
