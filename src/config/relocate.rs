//! The paths in `.adrgate.yml` that must change when a folder moves.

use std::sync::Arc;

use super::{Glob, Settings, SettingsFile};
use crate::base::{Span, Splice, Text, paths, splice};
use crate::yaml::{self, Node, Value};

/// The settings that hold a path or a glob from the repository's root, each by the keys that lead to it. Those
/// of a log may stand at the top level too.
const ROOTED: [&[&str]; 9] = [
    &["logs", "path"],
    &["logs", "index"],
    &["logs", "template"],
    &["logs", "views", "file"],
    &["logs", "checks", "file"],
    &["logs", "checks", "where", "path"],
    &["allow", "path"],
    &["needs-record"],
    &["citations", "exclude"],
];

/// A path in the settings that has moved.
pub struct Relocation {
    pub old: String,
    pub new: String,
    /// Whether it is the `path` of a log.
    pub names_log: bool,
    pub splice: Splice,
}

/// Says where a path has moved to, if it has.
pub type NewPath<'a> = &'a dyn Fn(&str) -> Option<String>;

pub fn relocations(text: &Text, new_path: NewPath) -> Vec<Relocation> {
    let Some(root) = yaml::root(text) else { return Vec::new() };
    let mut found = Vec::new();
    for keys in ROOTED {
        let at_top = keys.strip_prefix(&["logs"]).map_or(Vec::new(), |keys| scalars_at(&root, keys));
        for node in scalars_at(&root, keys).into_iter().chain(at_top) {
            let (Some(written), Some(span)) = (node.text(), &node.span) else { continue };
            let Some(old) = paths::resolve("", written.trim_start_matches('!')) else { continue };
            let Some(new) = new_path(&old) else { continue };
            let splice = respell(text, span, &written.replacen(&old, &new, 1));
            found.push(Relocation { old, new, names_log: keys == ["logs", "path"], splice });
        }
    }
    // An alias repeats a scalar that is written once.
    found.sort_by_key(|found| found.splice.span.start);
    found.dedup_by_key(|found| found.splice.span.start);
    found
}

/// What a path or a glob becomes, where `destination` knows only of files and folders.
pub fn by_fixed_part(glob: &str, destination: NewPath) -> Option<String> {
    let glob = Glob::new(glob).ok()?;
    Some(paths::join(&destination(glob.fixed_part())?, paths::below(&glob.text, glob.fixed_part())?))
}

impl Settings {
    /// These settings as they apply to a side that has some folders elsewhere. Places stay those of the real file.
    pub fn relocated(self: &Arc<Settings>, new_path: NewPath) -> Arc<Settings> {
        let mut files = self.files.clone();
        for file in files.iter_mut().filter(|file| file.import.is_none()) {
            let splices = relocations(&file.text, new_path).into_iter().map(|found| found.splice).collect();
            if let Ok(moved) = SettingsFile::parse(&file.path, None, Text::new(splice::apply(&file.text, splices))) {
                file.keys = moved.keys;
            }
        }
        Settings::of(files, self.imports.clone()).map_or_else(|_| Arc::clone(self), Arc::new)
    }
}

fn scalars_at<'a>(node: &'a Node, keys: &[&str]) -> Vec<&'a Node> {
    match (&node.value, keys) {
        (Value::List(items), _) => items.iter().flat_map(|item| scalars_at(item, keys)).collect(),
        (Value::Map(_), [first, rest @ ..]) => node.get(first).map_or(Vec::new(), |value| scalars_at(value, rest)),
        (Value::Scalar(_), []) => vec![node],
        _ => Vec::new(),
    }
}

/// Writes `value` for the scalar at `span`, in the quotes that it has unless it needs others.
fn respell(text: &str, span: &Span, value: &str) -> Splice {
    let is_quoted = text[..span.start].ends_with(['"', '\'']);
    let fits = if is_quoted {
        !value.contains(['"', '\'', '\\'])
    } else {
        yaml::scalar(value) == value && !value.contains([',', '[', ']', '{', '}'])
    };
    if fits {
        return Splice::new(span.clone(), value).replacing(&text[span.clone()]);
    }
    let whole = if is_quoted { span.start - 1..span.end + 1 } else { span.clone() };
    Splice::new(whole, serde_json::Value::from(value).to_string()).replacing(&text[span.clone()])
}
