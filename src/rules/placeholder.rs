use super::{Context, Finding, Mode, Rule};
use foldhash::HashMap;

use crate::base::phrasing::{self, one_line};
use crate::base::{RuleId, Span, words};
use crate::document::{Document, State};
use crate::log::{Log, LogId, Record, TiVec};
use crate::markup::{Block, BlockKind};

pub static RULE: Rule = Rule {
    id: RuleId::Placeholder,
    mode: Mode::Always,
    level: "warning",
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
const MIN_TEMPLATE_WORDS: usize = 4;

fn check(cx: &Context) -> Vec<Finding> {
    let prompts: TiVec<LogId, HashMap<String, usize>> =
        cx.after.logs.iter().map(|log| template_text(cx, log)).collect();
    cx.each_record(|record, _| {
        let document = &record.document;
        let prompts = &prompts[record.log];
        let is_left_over = |block: &&Block| {
            let source = &document.text[block.span()];
            let opening = source.trim_start_matches(['{', '[', '\\', '*', '_']);
            KNOWN_PROMPTS.iter().any(|prompt| opening.starts_with(prompt)) && !block.quoted
                || !prompts.is_empty() && prompts.contains_key(&one_line(source))
        };
        let mut spans: Vec<Span> = prose(document).filter(is_left_over).map(|block| block.span()).collect();
        if memchr::memchr(b'{', document.text.as_bytes()).is_some() {
            spans.extend(document.sections().filter_map(|(at, _)| whole_section_prompt(document, at)));
        }
        // `bad-status` and `bad-date` speak for those fields.
        spans.retain(|span| {
            !document.statuses.iter().any(|status| status.extent.contains(&span.start))
                && !document.date_field().is_some_and(|date| span.contains(&date.span.start))
        });
        spans.sort_by_key(|span| span.start);
        spans.dedup();
        spans.into_iter().map(|span| finding(record, span))
    })
}

fn finding(record: &Record, span: Span) -> Finding {
    let quoted = phrasing::excerpt(&record.document.text[span.clone()]);
    Finding::on(record, span, "this is still the template's text")
        .warning()
        .detail(quoted)
        .help("replace it with your own words, or delete it")
}

fn prose(document: &Document) -> impl Iterator<Item = &Block> {
    document.body.blocks.iter().filter(|block| match block.kind {
        // `<Say why>` is HTML to Markdown.
        BlockKind::Html => !document.text[block.span()].contains(['/', '=']),
        kind => matches!(kind, BlockKind::Paragraph | BlockKind::Item),
    })
}

/// A section that opens with a prompt in braces and has nothing else before its first subsection.
fn whole_section_prompt(document: &Document, at: usize) -> Option<Span> {
    let end = document.headings.get(at + 1).map_or(usize::MAX, |next| next.span().start);
    let own: Vec<&Block> =
        document.section_blocks(at).iter().take_while(|block| block.span().start < end).take(2).collect();
    let [only] = own[..] else { return None };
    let source = &document.text[only.span()];
    let is_site_syntax = source.starts_with("{{<")
        || source.starts_with("{{%")
        || source.starts_with("{%")
        || source.starts_with("{:")
        || source.contains("\":");
    (only.kind != BlockKind::Code && source.starts_with('{') && source.ends_with('}') && !is_site_syntax)
        .then(|| only.span())
}

/// The templates' paragraphs, but for those that most settled records keep on purpose.
fn template_text(cx: &Context, log: &Log) -> HashMap<String, usize> {
    let texts = |document: &Document| -> Vec<String> {
        prose(document).map(|block| one_line(&document.text[block.span()])).collect()
    };
    let is_prompt = |text: &String| {
        words::split(text).count() >= MIN_TEMPLATE_WORDS && !text.ends_with(':')
            || text.starts_with(['{', '<']) && text.contains(' ')
    };
    let mut kept_by: HashMap<String, usize> = log
        .templates
        .iter()
        .flat_map(|template| texts(&template.document))
        .filter(is_prompt)
        .map(|text| (text, 0))
        .collect();
    let settled: Vec<&Record> = cx
        .after
        .records_of(log)
        .iter()
        .rev()
        .filter(|record| !kept_by.is_empty() && record.state != Some(State::Proposed))
        .take(50)
        .collect();
    for text in settled.iter().flat_map(|record| texts(&record.document)) {
        kept_by.entry(text).and_modify(|count| *count += 1);
    }
    kept_by.retain(|text, count| *count < 3 || *count * 2 <= settled.len() || text.starts_with('{'));
    kept_by
}
