//! The anchors that GitHub gives a page.

use foldhash::{HashMap, HashSet};

use crate::markup::links::decode;

/// The `ids` of the page's HTML and the slugs of its headings, in lower case.
pub fn all(ids: &[String], headings: &[&str]) -> HashSet<String> {
    let mut anchors: HashSet<String> = ids.iter().map(|id| id.to_lowercase()).collect();
    let mut uses: HashMap<String, usize> = HashMap::default();
    for heading in headings {
        anchors.extend(declared_id(heading).map(str::to_lowercase));
        let slug = slug(heading);
        let earlier = uses.entry(slug.clone()).or_default();
        anchors.insert(if *earlier == 0 { slug } else { format!("{slug}-{earlier}") });
        *earlier += 1;
    }
    anchors
}

/// Site builders take `## Heading {#id}` as its id.
fn declared_id(heading: &str) -> Option<&str> {
    let (_, rest) = heading.rsplit_once("{#")?;
    rest.split(['}', ' ']).next()
}

fn slug(heading: &str) -> String {
    let kept = heading.chars().filter(|c| is_kept_in_a_slug(*c));
    kept.flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c }).collect()
}

fn is_kept_in_a_slug(c: char) -> bool {
    let is_combining_mark = matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}');
    c.is_alphanumeric() || matches!(c, '-' | '_' | ' ') || is_combining_mark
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
        || fragment.starts_with("fn")
        || fragment.starts_with(":~:")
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
        assert_eq!(found, ["cost-price", "figure", "notes", "notes-1", "price", "why-not-c"]);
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
