//! A team's own generated indexes: their settings, where those are written, and the part of a file that each keeps.

use serde::{Deserialize, Deserializer};

use super::values::checked;
use super::{BASELINE_FILE, DIR_FILE, FILE, Settings, SettingsFile};
use crate::base::text::lines_from;
use crate::base::{Place, Span, Text, paths, phrasing, span};
use crate::yaml::Node;

/// A file, or a part of one, that is written from the log's records.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a view with `file` and `template`")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ViewSettings {
    /// The file to write, from the repository root.
    #[serde(deserialize_with = "file")]
    pub file: String,
    /// The start marker and the end marker. Without them, the view is the whole file.
    pub between: Option<[Marker; 2]>,
    /// A Jinja template, which is given `records`.
    pub template: String,
}

/// One line of text, or a part of one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Marker(pub String);

/// The part of a file that a view keeps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Extent {
    /// The start marker, or the start of the file.
    pub begin: Span,
    pub content: Span,
    /// Whether both markers are on one line.
    pub is_inline: bool,
}

#[derive(Debug, Clone)]
pub struct BadMarker {
    pub marker: String,
    pub span: Span,
    /// Completes "the marker …".
    pub problem: &'static str,
}

impl<'de> Deserialize<'de> for Marker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked(deserializer, "a marker in quotes", |text| {
            if text.trim().is_empty() || text.trim().contains('\n') {
                return Err("this is no marker, expected one line of text, such as \"<!-- list:start -->\"".to_owned());
            }
            Ok(Marker(text.trim().to_owned()))
        })
    }
}

fn file<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    checked(deserializer, "a file's path", writable_path)
}

fn writable_path(written: &str) -> Result<String, String> {
    let shown = phrasing::excerpt(written);
    let refuse =
        |why: &str| Err(format!("`{shown}` {why}, expected a path from the root, such as `docs/decisions.md`"));
    let slashed = written.replace('\\', "/");
    let is_absolute = slashed.starts_with('/') || slashed.starts_with("~/") || slashed.contains(':');
    let Some(path) = paths::resolve("", &slashed).filter(|_| !is_absolute) else {
        return refuse("is outside the repository");
    };
    if path.is_empty() || slashed.ends_with('/') || path.contains(char::is_control) {
        return refuse("is no file's name");
    }
    // Windows drops dots and spaces from the end of a name, and has a short name for each.
    let is = |part: &str, name: &str| part.trim_end_matches(['.', ' ']).eq_ignore_ascii_case(name);
    if path.split('/').any(|part| is(part, ".git") || is(part, "git~1")) {
        return refuse("is inside .git");
    }
    if is(&path, FILE) || is(&path, BASELINE_FILE) || is(paths::file_name(&path), DIR_FILE) {
        return refuse("holds settings");
    }
    Ok(path)
}

impl ViewSettings {
    /// What the view keeps of its file's `text`.
    pub fn extent(&self, text: &Text) -> Result<Extent, BadMarker> {
        let start = text.start();
        let Some([opening, closing]) = &self.between else {
            return Ok(Extent { begin: start..start, content: start..text.len(), is_inline: false });
        };
        let (begin, end) = (opening.find_in(text)?, closing.find_in(text)?);
        if end.start < begin.end {
            return Err(BadMarker { marker: closing.0.clone(), span: end, problem: "comes before the start marker" });
        }
        let next_line = text.whole_lines(&begin).end;
        let is_inline = end.start < next_line;
        let content = if is_inline { begin.end..end.start } else { next_line..text.line_at(end.start).start };
        Ok(Extent { begin, content, is_inline })
    }

    /// Where the value of one of its keys is written.
    pub fn place_of(&self, key: &str, settings: &Settings) -> Place {
        let Some((file, key)) = self.key_span(key, settings) else { return Place::file(FILE) };
        Place::new(&file.path, &file.text, key.start..file.text.line_at(key.start).end)
    }

    /// Where a span of its template is written.
    pub fn place_in_template(&self, span: Span, settings: &Settings) -> Place {
        let aligned = |(file, key): (&SettingsFile, Span)| {
            Some(Place::new(&file.path, &file.text, align(&self.template, span, &file.text, key.end)?))
        };
        self.key_span("template", settings).and_then(aligned).unwrap_or_else(|| self.place_of("template", settings))
    }

    fn key_span<'a>(&self, key: &str, settings: &'a Settings) -> Option<(&'a SettingsFile, Span)> {
        settings.files.iter().rev().find_map(|file| {
            let logs = file.log_nodes();
            let view = logs.iter().filter_map(|log| log.get("views")).flat_map(Node::items).rfind(|view| {
                let value = |key| view.get(key).and_then(Node::text);
                value("template") == Some(&self.template)
                    && value("file").is_some_and(|file| writable_path(file).as_ref() == Ok(&self.file))
            })?;
            Some((file, view.entry(key)?.0.span.clone()?))
        })
    }
}

impl Marker {
    /// Finds the marker. Where it stands on a line of its own, any other occurrence is only a mention.
    fn find_in(&self, text: &Text) -> Result<Span, BadMarker> {
        let own_lines = lines_from(text, text.start()).filter(|(_, line)| line.trim() == self.0);
        let mut found: Vec<Span> = own_lines.map(|(at, line)| span::trim(text, at..at + line.len())).collect();
        if found.is_empty() {
            found = text.match_indices(&self.0).map(|(at, _)| at..at + self.0.len()).collect();
        }
        let bad = |span, problem| Err(BadMarker { marker: self.0.clone(), span, problem });
        match found.as_slice() {
            [] => bad(0..0, "is missing"),
            [only] => Ok(only.clone()),
            [_, second, ..] => bad(second.clone(), "is there twice"),
        }
    }
}

/// Finds `span` of a scalar's `value` in the YAML after its key. The YAML has the same characters in the same order,
/// with other spacing, quotes and escapes among them.
fn align(value: &str, span: Span, text: &Text, key_end: usize) -> Option<Span> {
    let written = text[key_end..].trim_start_matches(['"', '\'']).trim_start().strip_prefix(':')?.trim_start();
    let mut at = text.len() - written.len();
    let has_escapes = written.starts_with('"');
    match written.chars().next()? {
        '|' | '>' => at = text.line_at(at).end,
        '"' | '\'' => at += 1,
        '*' => return None,
        _ => {}
    }
    let mut start = None;
    for (offset, c) in value.get(..span.end)?.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        at += text[at..].find(c)?;
        while has_escapes && c.is_alphabetic() && text[..at].ends_with('\\') && !text[..at].ends_with("\\\\") {
            at += c.len_utf8();
            at += text[at..].find(c)?;
        }
        if offset >= span.start {
            start.get_or_insert(at);
        }
        at += c.len_utf8();
    }
    Some(start?..at)
}
