//! The anchors that a docs site gives a page, besides those that GitHub does.

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use crate::markup::links::SiteBuilder;
use crate::markup::{BlockKind, Body};

/// The anchors that `builder` gives a page, in lower case.
pub fn anchors(builder: SiteBuilder, text: &str, body: &Body, headings: &[&str]) -> HashSet<String> {
    let mut anchors = declared_ids(text, body);
    if builder == SiteBuilder::MkDocs {
        anchors.extend(body.anchors.iter().map(|id| id.to_lowercase()));
        add_mkdocs_slugs(headings, &mut anchors);
        // With `slugify_unicode`, accents stay.
        anchors.extend(headings.iter().map(|heading| joined(heading.chars().filter(|c| is_kept(*c)))));
    } else if builder == SiteBuilder::VitePress {
        anchors.extend(headings.iter().map(|heading| vitepress_slug(heading)));
    }
    anchors
}

/// The ids of `{#id}` and `{: #id .class }`, which may follow a heading, a paragraph or a link.
pub fn declared_ids(text: &str, body: &Body) -> HashSet<String> {
    let mut ids = HashSet::default();
    let mut start = 0;
    for piece in text.split('{') {
        let is_code = body.block_at(start).is_some_and(|block| block.kind == BlockKind::Code);
        if start > 0
            && !is_code
            && let Some((attributes, _)) = piece.split_once('}')
            && !attributes.contains('\n')
        {
            ids.extend(id_among(attributes).map(str::to_lowercase));
        }
        start += piece.len() + 1;
    }
    ids
}

fn id_among(attributes: &str) -> Option<&str> {
    let mut words = attributes.trim_start_matches(':').split_whitespace();
    let id = words.find_map(|word| word.strip_prefix('#').or(word.strip_prefix("id=")))?;
    Some(id.trim_matches(['"', '\'']))
}

/// A slug that is taken, or empty, gets `_1`, and one that ends in such a count gets the next.
fn add_mkdocs_slugs(headings: &[&str], taken: &mut HashSet<String>) {
    // Where the search for each slug last ended, so that many equal headings cost no more than different ones.
    let mut last_counts: HashMap<String, u64> = HashMap::default();
    for heading in headings {
        let (words, attributes) = split_attributes(heading);
        if id_among(attributes).is_some() {
            continue;
        }
        let slug = mkdocs_slug(words);
        if !slug.is_empty() && taken.insert(slug.clone()) {
            continue;
        }
        let (base, own_count) = split_count(&slug);
        let count = last_counts.entry(slug.clone()).or_insert(own_count);
        *count += 1;
        while !taken.insert(format!("{base}_{count}")) {
            *count += 1;
        }
    }
}

/// A heading's words, and what stands in the braces that end it.
fn split_attributes(heading: &str) -> (&str, &str) {
    heading.strip_suffix('}').and_then(|open| open.split_once(" {")).unwrap_or((heading, ""))
}

fn split_count(slug: &str) -> (&str, u64) {
    let Some((base, digits)) = slug.rsplit_once('_') else { return (slug, 0) };
    digits.parse::<u32>().map_or((slug, 0), |count| (base, count.into()))
}

/// Python-Markdown's slug: only ASCII, with accents stripped.
fn mkdocs_slug(heading: &str) -> String {
    joined(heading.nfkd().filter(|c| c.is_ascii() && is_kept(*c)))
}

fn is_kept(c: char) -> bool {
    c.is_alphanumeric() || c.is_whitespace() || matches!(c, '_' | '-')
}

/// Punctuation parts words, and an anchor does not start with a digit.
fn vitepress_slug(heading: &str) -> String {
    let letters = heading.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c));
    let slug = joined(letters.map(|c| if c.is_ascii_punctuation() { ' ' } else { c }));
    if slug.starts_with(|c: char| c.is_ascii_digit()) { format!("_{slug}") } else { slug }
}

/// The characters in lower case, with one hyphen for each run of hyphens and spaces.
fn joined(kept: impl Iterator<Item = char>) -> String {
    let mut slug = String::new();
    for c in kept.collect::<String>().trim().to_lowercase().chars() {
        if c != '-' && !c.is_whitespace() {
            slug.push(c);
        } else if !slug.ends_with('-') {
            slug.push('-');
        }
    }
    slug
}
