//! The ids that sections are given.

use foldhash::{HashMap, HashSet};

use super::line::is_word;

/// The id of a section, as `idprefix` and `idseparator` make it.
pub fn id(heading: &str, prefix: &str, separator: Option<char>) -> String {
    let mut id = prefix.to_owned();
    for c in heading.to_lowercase().chars() {
        match separator {
            Some(separator) if matches!(c, ' ' | '.' | '-') || c == separator => {
                let follows_a_word = !id.is_empty() && !id.ends_with(separator);
                id.extend(follows_a_word.then_some(separator));
            }
            _ if is_word(c) || matches!(c, '.' | '-') => id.push(c),
            _ => {}
        }
    }
    id.truncate(id.trim_end_matches(|c| Some(c) == separator).len());
    id
}

/// A site may set the form of ids for all its pages, so each heading has both common ones. Its words name it too.
pub fn all(written: &[String], headings: &[&str]) -> HashSet<String> {
    let mut anchors: HashSet<String> = written.iter().cloned().collect();
    let mut counts: HashMap<String, usize> = HashMap::default();
    for heading in headings {
        anchors.insert((*heading).to_owned());
        for (prefix, separator) in [("_", '_'), ("", '-')] {
            let id = id(heading, prefix, Some(separator));
            let count = counts.entry(id.clone()).or_default();
            *count += 1;
            anchors.insert(if *count == 1 { id } else { format!("{id}{separator}{count}") });
        }
    }
    anchors
}
