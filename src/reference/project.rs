//! Reads the name of another project beside a reference, as in `acme/relay ADR-6` or `platform:docs/adr/0006-x.md`.

use super::Referent;
use crate::base::{Span, paths, span};
use crate::document::id::Written;
use crate::document::name::Name;
use crate::document::vocabulary;
use crate::document::vocabulary::prose::{CONJUNCTIONS, IN, POINTERS, is_one_of};
use crate::markup::Markup;
use crate::snapshot::Snapshot;

const MAX_PATH_BYTES: usize = 300;

/// The marks of code, emphasis and quotation that may stand around a name.
const MARKS: [char; 4] = ['`', '*', '"', '\''];
/// What stands before the colon of a link to a file of our own.
const SCHEMES: &[&str] = &["file", "link", "xref"];

/// The one of the `declared` names that the text `before` a reference ends with.
pub fn declared<'a>(mut declared: impl Iterator<Item = &'a str>, before: &str) -> Option<&'a str> {
    let lead = before.trim_end_matches(|c: char| !c.is_alphanumeric());
    let lead = lead.trim_end_matches("'s").trim_end_matches("’s").trim_end_matches('`');
    declared.find(|name| {
        let lead = lead.to_lowercase();
        lead.strip_suffix(&name.to_lowercase()).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
    })
}

/// The id or the record's path that follows a project's name, which ends at `end`.
pub fn after_name(text: &str, end: usize) -> Option<(Span, Referent)> {
    let rest = &text[end..text.floor_char_boundary(end + MAX_PATH_BYTES)];
    if let Some(path) = rest.strip_prefix(':').and_then(|rest| rest.split(|c| !paths::is_in_path(c)).next()) {
        let path = path.trim_end_matches('.');
        if Markup::of(path).is_some() && Name::of(path).follows_a_scheme() {
            return Some((end + 1..end + 1 + path.len(), Referent::Path(path.to_owned())));
        }
    }
    let after_marks = rest.trim_start_matches(MARKS);
    let possessive = after_marks.strip_prefix("s ").filter(|_| rest.starts_with('\''));
    let gap = possessive.or_else(|| after_marks.strip_prefix([' ', ':', '#']))?;
    let words = gap.trim_start_matches([' ', '`', '*']);
    let id = Written::read(words).filter(|id| !id.prefix.is_empty() && words.starts_with(&id.prefix))?;
    let start = end + rest.len() - words.len();
    Some((start..start + id.end, Referent::Id(id.id(""))))
}

/// The name beside the id or the path at `cited`, if it has the form of a repository's.
pub fn inferred<'a>(snapshot: &Snapshot, text: &'a str, cited: &Span) -> Option<&'a str> {
    let word = span::widen(text, cited, paths::is_in_path);
    let is_path = text[word.clone()].contains('/') && Written::read(&text[word.clone()]).is_none();
    let (before, after) = (&text[..word.start], &text[word.end..]);
    if let Some(name) = before_path(before).filter(|_| is_path) {
        return snapshot.entry(name).is_none().then_some(name);
    }
    let named = [name_before(before), name_after(after).filter(|_| !text[word].ends_with('.'))];
    named.into_iter().flatten().find(|name| is_owner_and_name(name) && !is_own_path(snapshot, name))
}

/// The `platform` of `platform:docs/x.md`, from the text `before` a path. `HEAD:` and `see:` name no repository.
pub fn before_path(before: &str) -> Option<&str> {
    let name = last_word(before.strip_suffix(':')?);
    let is_label = is_one_of(name, SCHEMES) || is_one_of(name, POINTERS) || vocabulary::is_label(&name.to_lowercase());
    (name.contains(char::is_lowercase) && !is_label).then_some(name)
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(paths::is_in_path).len()..]
}

fn name_before(before: &str) -> Option<&str> {
    let rest = before.trim_end_matches(MARKS).trim_end_matches(['[', ' ']);
    // A sentence may wrap between the name and the id.
    let rest = rest.strip_suffix('\n').map_or(rest, |line| line.trim_end_matches('\r'));
    let rest = ["'s", "’s", ":", "#"].iter().find_map(|joint| rest.strip_suffix(joint)).unwrap_or(rest);
    Some(last_word(rest.trim_end_matches(MARKS))).filter(|name| !name.ends_with('.'))
}

/// `acme/relay` from ` in acme/relay`.
fn name_after(after: &str) -> Option<&str> {
    let rest = after.trim_start_matches(MARKS).strip_prefix(' ')?;
    let rest = rest.strip_prefix(IN).or(rest.strip_prefix("of"))?.strip_prefix(' ')?.trim_start_matches(MARKS);
    Some(rest.split(|c| !paths::is_in_path(c)).next()?.trim_end_matches('.'))
}

/// `acme/relay` or `example.com/acme/relay`, but not `and/or`, `CI/CD`, `24/7` or `ADR-1/ADR-2`.
fn is_owner_and_name(word: &str) -> bool {
    let is_name = |part: &str| {
        part.len() > 1
            && part.is_ascii()
            && part.starts_with(char::is_alphanumeric)
            && part.contains(char::is_alphabetic)
            && !is_one_of(part, CONJUNCTIONS)
    };
    let parts: Vec<&str> = word.split('/').collect();
    let has_form = parts.len() == 2 || parts.len() == 3 && parts[0].contains('.');
    has_form && word.contains(char::is_lowercase) && parts.into_iter().all(is_name)
}

/// Whether `name` starts in a folder at the root, or is a part of some file's path.
fn is_own_path(snapshot: &Snapshot, name: &str) -> bool {
    let has_name = |path: &str| {
        path.split_once(name).is_some_and(|(head, tail)| {
            (head.is_empty() || head.ends_with('/')) && (tail.is_empty() || tail.starts_with(['/', '.']))
        })
    };
    snapshot.has_folder(paths::parent(name)) || snapshot.files("").any(|(path, _)| has_name(path))
}
