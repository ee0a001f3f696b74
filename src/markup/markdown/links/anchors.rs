//! The anchors that GitHub gives a page.

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use pulldown_cmark::{BrokenLink, Event, Parser, Tag, TagEnd};
use regex_automata::meta::Regex;

use crate::markup::links::decode;
use crate::markup::markdown::read::OPTIONS;

/// What github-slugger keeps: letters, marks, decimal digits and connectors such as `_`, as far as Unicode 13 has them.
static KEPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[[\p{Alphabetic}\p{M}\p{Nd}\p{Pc} \-]&&\p{Age=13.0}]+").expect("the pattern is valid")
});

/// The `ids` of the page's HTML and the slugs of its headings, in lower case.
pub fn all(ids: &[String], headings: &[&str]) -> HashSet<String> {
    // Each slug that is given out, and the last count that was put after it.
    let mut counts: HashMap<String, usize> = HashMap::default();
    for heading in headings {
        let slug = slug(heading);
        let mut unique = slug.clone();
        if let Some(mut count) = counts.get(&slug).copied() {
            while counts.contains_key(&unique) {
                count += 1;
                unique = format!("{slug}-{count}");
            }
            counts.insert(slug, count);
        }
        counts.insert(unique, 0);
    }
    counts.into_keys().chain(ids.iter().map(|id| id.to_lowercase())).collect()
}

fn slug(heading: &str) -> String {
    // The whole is put in lower case at once, because a sigma has another form at the end of a word.
    let mut slug = heading.to_lowercase();
    // The pattern takes long to compile, and most other headings only have a dash, quotes or an arrow.
    if slug.chars().all(|c| c.is_ascii() || matches!(c, '§' | '·' | '‐'..='…' | '←'..='⇿')) {
        slug.retain(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | ' '));
    } else {
        slug = KEPT.find_iter(&slug).map(|kept| &slug[kept.range()]).collect();
    }
    slug.replace(' ', "-")
}

/// A heading's `words` leave out what is struck through and take in an image's description. A page does neither.
pub fn as_shown<'a>(source: &str, words: &'a str) -> Cow<'a, str> {
    let is_strike_or_image = |at: usize| source[at..].starts_with('~') || source[at..].starts_with("![");
    if !memchr::memchr2_iter(b'~', b'!', source.as_bytes()).any(is_strike_or_image) {
        return Cow::Borrowed(words);
    }
    // The definitions of its links are elsewhere in the document.
    let defined = |_: BrokenLink| Some(("".into(), "".into()));
    let mut shown = String::new();
    let mut open_images = 0;
    for event in Parser::new_with_broken_link_callback(source, OPTIONS, Some(defined)) {
        match event {
            Event::Start(Tag::Image { .. }) => open_images += 1,
            Event::End(TagEnd::Image) => open_images -= 1,
            Event::Text(text) | Event::Code(text) if open_images == 0 => shown.push_str(&text),
            _ => {}
        }
    }
    Cow::Owned(shown)
}

pub fn asked_for(fragment: &str) -> Option<String> {
    let fragment = decode(fragment).to_lowercase();
    let anchor = fragment.strip_prefix("user-content-").unwrap_or(&fragment);
    (!needs_no_anchor(anchor)).then(|| anchor.to_owned())
}

/// The top of the page, a line such as `#L10-L12`, a footnote, or a text fragment.
fn needs_no_anchor(fragment: &str) -> bool {
    ["", "top", "readme"].contains(&fragment)
        || fragment.split('-').all(is_line)
        || is_footnote(fragment)
        || fragment.starts_with(":~:")
}

/// `fn-1`, `fn:note` or `fnref1`, as each renderer has it.
fn is_footnote(fragment: &str) -> bool {
    let label = fragment.strip_prefix("fnref").or(fragment.strip_prefix("fn"));
    label.is_some_and(|label| label.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | ':')))
}

fn is_line(part: &str) -> bool {
    part.strip_prefix('l').is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()))
}

pub fn plainly_names(fragment: &str, heading: &str) -> bool {
    heading.len() == fragment.len()
        && heading.bytes().zip(fragment.bytes()).all(|(own, asked)| match own {
            b' ' => asked == b'-',
            _ => own.is_ascii_alphanumeric() && own.to_ascii_lowercase() == asked,
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_and_ids_give_anchors() {
        let found = all(&["Figure".to_owned()], &["Why not C++?", "Notes", "Notes", "Cost {#price}"]);
        let mut found: Vec<&str> = found.iter().map(String::as_str).collect();
        found.sort_unstable();
        assert_eq!(found, ["cost-price", "figure", "notes", "notes-1", "why-not-c"]);
    }

    #[test]
    fn brackets_that_are_no_link_stay_in_a_heading() {
        assert_eq!(as_shown("## Use grid[i][j]", "Use grid[i][j]"), "Use grid[i][j]");
    }

    #[test]
    fn a_plain_match_is_the_headings_slug() {
        for heading in ["Option 2", "Why?", "a_b", "a-b", "Größe", "A  B"] {
            for fragment in ["option-2", "why?", "why", "a_b", "a-b", "größe", "a--b"] {
                assert!(!plainly_names(fragment, heading) || slug(heading) == fragment, "{heading}, {fragment}");
            }
        }
        assert!(plainly_names("option-2", "Option 2"));
    }
}
