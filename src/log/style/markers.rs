//! The markers that a template has for filling in, such as `{{TITLE}}`, `<title>` or `[short title]`.

use foldhash::HashSet;

use super::vote;
use crate::base::{Span, SpanSet};
use crate::document::vocabulary::writing::NO_MARKERS;
use crate::document::{Document, Heading, State};
use crate::log::{Page, Record};

const MAX_BYTES: usize = 120;
const SAMPLED_RECORDS: usize = 50;
const MIN_KEEPERS: usize = 3;

#[derive(Default)]
pub struct TemplateMarkers(HashSet<String>);

impl TemplateMarkers {
    /// The templates' markers, but for those that several settled records use as words of their own.
    pub(super) fn learn(templates: &[Page], records: &[Record]) -> TemplateMarkers {
        let mut markers = TemplateMarkers::default();
        for Page { document, .. } in templates {
            let spans = shown(document, candidates(&document.text).collect());
            let texts = spans.into_iter().map(|span| &document.text[span]);
            markers.0.extend(texts.filter(|text| !is_closed_tag(text, &document.text)).map(str::to_owned));
        }
        let mut kept = Vec::new();
        let settled = records.iter().rev().filter(|record| record.state != Some(State::Proposed));
        for record in settled.take(SAMPLED_RECORDS) {
            let spans = markers.left_in(&record.document).into_iter();
            kept.extend(spans.map(|span| &record.document.text[span]).collect::<HashSet<&str>>());
        }
        for vote in vote::tally(kept) {
            if vote.count >= MIN_KEEPERS && !vote.value.starts_with(['{', '$']) {
                markers.0.remove(vote.value);
            }
        }
        markers
    }

    pub fn left_in(&self, document: &Document) -> Vec<Span> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let text = &document.text;
        // In a heading that is filled in, as "[Option 1] Separate modules" is, the brackets are only a label.
        let is_label = |span: &Span| {
            let heading = document.headings.iter().map(Heading::span).find(|heading| heading.contains(&span.start));
            let rest = heading.and_then(|heading| text.get(span.end..heading.end)).unwrap_or("");
            let rest = rest.trim_start_matches([' ', ':', '-']);
            text[span.clone()].starts_with('[') && rest.starts_with(char::is_alphabetic)
        };
        let is_marker = |span: &Span| self.0.contains(&text[span.clone()]) && !is_label(span);
        shown(document, candidates(text).filter(is_marker).collect())
    }
}

fn candidates(text: &str) -> impl Iterator<Item = Span> {
    memchr::memchr3_iter(b'{', b'<', b'[', text.as_bytes()).filter_map(|at| candidate(text, at))
}

/// Words in brackets that stand by themselves, unlike those in `List<Item>` or `/orders/{id}`.
fn candidate(text: &str, at: usize) -> Option<Span> {
    let rest = &text[at..text.floor_char_boundary(at + MAX_BYTES)];
    let pairs = [("{{", "}}"), ("{", "}"), ("<", ">"), ("[", "]")];
    let (open, close) = pairs.into_iter().find(|(open, _)| rest.starts_with(open))?;
    let (inside, _) = rest[open.len()..].split_once(close)?;
    let start = if text[..at].ends_with('$') { at - 1 } else { at };
    let end = at + open.len() + inside.len() + close.len();
    let joins = |c: char| c.is_ascii_alphanumeric() || "/\\{}[]<>".contains(c);
    let name = inside.trim();
    let is_site_variable = name.contains('.') && !name.contains(' ');
    let is_name = name.starts_with(char::is_alphabetic)
        && !name.contains(['\n', '=', ':', '@', '{', '<', '['])
        && !name.ends_with('/')
        && (start < at || !NO_MARKERS.iter().any(|word| word.eq_ignore_ascii_case(name)));
    let stands_alone = !text[..start].ends_with(joins) && !text[end..].starts_with(joins);
    (is_name && !is_site_variable && stands_alone).then_some(start..end)
}

fn is_closed_tag(marker: &str, text: &str) -> bool {
    let name = marker.strip_prefix('<').and_then(|rest| rest.split([' ', '>']).next());
    name.is_some_and(|name| text.contains(&format!("</{name}>")))
}

/// Those of `spans` that are in a field, a heading or prose, and not in code, a comment or a link.
fn shown(document: &Document, mut spans: Vec<Span>) -> Vec<Span> {
    if spans.is_empty() {
        return spans;
    }
    let (text, body_start, body) = (&document.text, document.body_start(), document.full_body());
    let hidden: SpanSet = body.code_and_comments().chain(body.links.iter().map(|link| link.span.clone())).collect();
    let prose: SpanSet = body.passages.iter().flat_map(|passage| &passage.runs).map(|run| run.source.clone()).collect();
    let fields: SpanSet = document.fields.iter().map(|field| field.span.clone()).collect();
    spans.retain(|span| {
        let marker = &text[span.clone()];
        if span.start < body_start {
            // Square brackets there make a list, unless they are quoted.
            let is_list = marker.starts_with('[') && !text[..span.start].ends_with(['"', '\'']);
            return !is_list && fields.contains(span.start + 1);
        }
        // A reader takes `<title>` for a tag, so it is in no passage.
        let is_read = marker.starts_with('<') || prose.contains(span.start + 1) || fields.contains(span.start + 1);
        is_read && !hidden.contains(span.start)
    });
    spans
}
