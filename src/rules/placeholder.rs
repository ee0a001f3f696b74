use foldhash::HashSet;

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, phrasing};
use crate::document::Document;
use crate::log::{Record, style};
use crate::markup::{Block, BlockKind};

pub static RULE: Rule = Rule {
    id: RuleId::Placeholder,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "Text left verbatim from the log's template or a well-known one, or a `{…}` prompt that is a section's \
        whole content.",
    why: "It looks like content in an index or a review, and says nothing. Text that most of the log's records \
        keep is taken to be meant.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
## Context
{Say what forces this decision.}
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
## Context
Orders get lost.
",
    check,
};

/// How the prompts of Nygard's, adr-tools' and MADR's templates open.
const KNOWN_PROMPTS: [&str; 8] = [
    "The issue motivating this decision",
    "The change that we're proposing",
    "What becomes easier or more difficult",
    "What is the issue that we're seeing",
    "What is the change that we're proposing",
    "Describe the context and problem statement",
    "Chosen option: \"{title of option 1}\"",
    "Chosen option: \"[option 1]\"",
];

/// A record with more is simply not written yet, which is one thing to say.
const MAX_APART: usize = 3;

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        let (document, prompts) = (&record.document, cx.after.style(log.at).prompts());
        let mut spans: Vec<Span> =
            style::prose(document).filter(|block| is_left_over(document, block, prompts)).map(Block::span).collect();
        if memchr::memchr(b'{', document.text.as_bytes()).is_some() {
            spans.extend(document.sections().filter_map(|(at, _)| whole_section_prompt(document, at)));
        }
        spans.retain(|span| !is_status_or_date(document, span));
        spans.sort_by_key(|span| span.start);
        spans.dedup();
        if spans.len() > MAX_APART {
            return vec![all_in_one(record, &spans)];
        }
        spans.into_iter().map(|span| finding(record, span)).collect()
    })
}

fn is_left_over(document: &Document, block: &Block, prompts: &HashSet<String>) -> bool {
    let source = &document.text[block.span()];
    let opening = source.trim_start_matches(|c: char| c.is_ascii_punctuation() && c != '"');
    let is_well_known = !block.quoted && KNOWN_PROMPTS.iter().any(|prompt| opening.starts_with(prompt));
    is_well_known || !prompts.is_empty() && prompts.contains(&phrasing::one_line(source))
}

/// `bad-status` and `bad-date` speak for those fields.
fn is_status_or_date(document: &Document, span: &Span) -> bool {
    document.statuses.iter().any(|status| status.extent.contains(&span.start))
        || document.date_field().is_some_and(|date| span.contains(&date.span.start))
}

fn finding(record: &Record, span: Span) -> Finding {
    let quoted = phrasing::excerpt(&record.document.text[span.clone()]);
    Finding::on(record, span, "this is still the template's text")
        .warning()
        .detail(quoted)
        .help("replace it with your own words, or delete it")
}

fn all_in_one(record: &Record, spans: &[Span]) -> Finding {
    let mut finding =
        Finding::on(record, spans[0].clone(), format!("{} passages are still the template's text", spans.len()))
            .warning()
            .label("this is the first")
            .help("replace each with your own words, or delete it");
    for span in &spans[1..MAX_APART] {
        finding = finding.related(record.place(span.clone()), "and this");
    }
    finding
}

/// A section that opens with a prompt in braces and has nothing else before its first subsection.
fn whole_section_prompt(document: &Document, at: usize) -> Option<Span> {
    let end = document.headings.get(at + 1).map_or(usize::MAX, |next| next.span().start);
    let own: Vec<&Block> =
        document.section_blocks(at).iter().take_while(|block| block.span().start < end).take(2).collect();
    let [only] = own[..] else { return None };
    let source = &document.text[only.span()];
    // Tags of Hugo, Liquid and kramdown, and JSON.
    let is_site_syntax = ["{{<", "{{%", "{%", "{:"].iter().any(|tag| source.starts_with(tag)) || source.contains("\":");
    (only.kind != BlockKind::Code && source.starts_with('{') && source.ends_with('}') && !is_site_syntax)
        .then(|| only.span())
}
