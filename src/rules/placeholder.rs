use std::cmp::Reverse;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, phrasing, words};
use crate::document::Document;
use crate::document::vocabulary::Topic;
use crate::document::vocabulary::writing::{KNOWN_PROMPTS, STUBS};
use crate::log::{Record, style};
use crate::markup::{Block, BlockKind, Markup};

pub static RULE: Rule = Rule {
    id: RuleId::Placeholder,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "Text or a marker such as `{{TITLE}}` left from the log's template, text from a well-known one, a required \
        field that is a `{…}` prompt, or a section that is only such a prompt, `TODO`, `TBD`, `FIXME` or `...`. \
        The log's `filler` is allowed.",
    why: "It looks like content in an index or a review, and says nothing. Text that most of the log's records \
        keep is taken to be meant. Under `auto`, a `TBD` counts only as the context, the decision or the consequences of a \
        settled record.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
## Context
[bad] {Say what forces this decision.}
[good] Orders get lost.
",
    check,
};

const MAX_STUB_BYTES: usize = 16;

/// A record with more placeholders than this is simply not written yet, which is one thing to say.
const MAX_APART: usize = 3;

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let (document, style) = (&record.document, cx.after.style(log.at));
        let prompts = style.prompts();
        let mut spans: Vec<Span> =
            style::prose(document).filter(|block| is_left_over(document, block, prompts)).map(Block::span).collect();
        for (at, heading) in document.sections() {
            let Some(only) = only_block(document, at) else { continue };
            // A proposal is still being written, and a side section may stay open. A profile asks for all.
            let must_be_written = !log.policy.learns
                || super::is_asked_for(RULE.id, log)
                || (record.is_settled() || document.status().is_none())
                    && matches!(heading.topic, Some(Topic::Context | Topic::Decision | Topic::Consequences));
            // In AsciiDoc, `{status}` shows an attribute.
            let source = &document.text[only.span()];
            let is_defined = || document.markup == Markup::AsciiDoc && document.field(&words::fold(source)).is_some();
            if is_prompt(source) && !is_defined() || must_be_written && is_stub(source, log.policy.filler.as_deref()) {
                spans.push(only.span());
            }
        }
        let unfilled = document.fields.iter().filter(|field| is_prompt(&field.text) && log.policy.requires(&field.key));
        spans.extend(unfilled.map(|field| field.span.clone()));
        spans.extend(style.markers().left_in(document));
        let templates_title = document.title.as_ref().filter(|title| style.is_templates_title(&title.full));
        spans.extend(templates_title.map(|title| title.span.clone()));
        spans.retain(|span| !is_status_or_date(document, span));
        spans.sort_by_key(|span| (span.start, Reverse(span.end)));
        spans.dedup_by(|inner, outer| inner.end <= outer.end);
        if spans.len() > MAX_APART {
            return vec![all_in_one(record, &spans)];
        }
        spans.into_iter().map(|span| finding(record, span)).collect()
    })
}

fn is_left_over(document: &Document, block: &Block, prompts: &style::Prompts) -> bool {
    let source = &document.text[block.span()];
    let opening = source.trim_start_matches(|c: char| c.is_ascii_punctuation() && c != '"');
    let opens_with = |prompt: &&str| opening.bytes().next() == prompt.bytes().next() && opening.starts_with(prompt);
    !block.quoted && KNOWN_PROMPTS.iter().any(opens_with) || prompts.contains(source)
}

/// `bad-status` and `bad-date` speak for those fields.
fn is_status_or_date(document: &Document, span: &Span) -> bool {
    document.statuses.iter().any(|status| status.extent.contains(&span.start))
        || document.date_field().is_some_and(|date| span.contains(&date.span.start) || date.span.contains(&span.start))
}

fn finding(record: &Record, span: Span) -> Finding {
    let source = &record.document.text[span.clone()];
    let is_stub = stub_word(source).is_some();
    let message = if is_stub { "this section is not written yet" } else { "this is still the template's text" };
    let finding = Finding::on(record, span, message).warning().detail(phrasing::excerpt(source));
    finding.help("replace it with your own words, or delete it")
}

fn all_in_one(record: &Record, spans: &[Span]) -> Finding {
    Finding::on(record, spans[0].clone(), format!("{} passages are still the template's text", spans.len()))
        .warning()
        .label("this is the first")
        .related_each(spans[1..MAX_APART].iter().map(|span| record.place(span.clone())), "and this")
        .help("replace each with your own words, or delete it")
}

/// All that a section has before its first subsection, if that is one block and not code.
fn only_block(document: &Document, at: usize) -> Option<&Block> {
    let start = document.headings[at].span().end;
    let end = document.headings.get(at + 1).map_or(usize::MAX, |next| next.span().start);
    let blocks = &document.body.blocks;
    let mut own = blocks[blocks.partition_point(|block| block.span().start < start)..]
        .iter()
        .take_while(|block| block.span().start < end);
    let only = own.next()?;
    (own.next().is_none() && only.kind != BlockKind::Code).then_some(only)
}

fn is_prompt(source: &str) -> bool {
    if !source.starts_with('{') || !source.ends_with('}') {
        return false;
    }
    // Tags of Hugo, Liquid and kramdown, and JSON.
    !["{{<", "{{%", "{%", "{:"].iter().any(|tag| source.starts_with(tag)) && !source.contains("\":")
}

fn is_stub(source: &str, filler: Option<&str>) -> bool {
    stub_word(source).is_some_and(|word| filler.and_then(stub_word) != Some(word))
}

/// The word for "still to write" that `source` is, apart from punctuation.
fn stub_word(source: &str) -> Option<&'static str> {
    if source.len() > MAX_STUB_BYTES {
        return None;
    }
    let word = source.trim_matches(|c: char| !c.is_alphanumeric());
    let word = if word.is_empty() { source.trim() } else { word };
    STUBS.iter().copied().find(|stub| stub.eq_ignore_ascii_case(word))
}
