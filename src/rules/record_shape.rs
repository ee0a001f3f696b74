use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, words};
use crate::document::{Document, State};
use crate::log::Record;
use crate::markup::{Block, BlockKind};

pub static RULE: Rule = Rule {
    id: RuleId::RecordShape,
    mode: Mode::OptIn,
    level: Level::Warning,
    levels: "off unless a profile or `rules:` turns it on",
    finds: "A proposed record that outgrows the short form of the `dated` profile.",
    why: "Short records get read. The caps are 6 bullets in Context, 5 in Decision, 6 in Consequences and 4 in \
        Compliance; 30 words a bullet; and 450 words over those four. Decision bullets open with \"We\" and \
        never say \"should\". Consequences has a `Positive:` and a `Negative, accepted:` bullet. `Not yet \
        defined:` appears only in Compliance. A paragraph counts as a bullet.",
    given: "\
==> .adrgate.yml <==
logs:
  - path: adr
    rules: {record-shape: warning}
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka
## Status
Proposed
## Decision
[bad] - We should use Kafka.
[good] - We use Kafka.
## Consequences
- Positive: nothing is lost.
- Negative, accepted: one more service.
",
    check,
};

const BULLET_CAPS: [(&str, usize); 4] = [("Context", 6), ("Decision", 5), ("Consequences", 6), ("Compliance", 4)];
const WORDS_PER_BULLET: usize = 30;
const WORDS_IN_ALL: usize = 450;
const CONSEQUENCE_OPENINGS: [&str; 2] = ["Positive:", "Negative, accepted:"];
const UNDEFINED: &str = "Not yet defined:";

fn check(cx: &Context) -> Vec<Finding> {
    cx.each_record(|record, log| {
        if record.state == Some(State::Proposed) && !log.predates_style(record) { faults(record) } else { Vec::new() }
    })
}

/// A paragraph or a list item, with its plain text.
struct Prose<'a> {
    block: &'a Block,
    text: String,
}

impl Prose<'_> {
    fn in_section(document: &Document, at: usize) -> Vec<Prose<'_>> {
        let blocks = document.section_blocks(at).iter();
        let prose = blocks.filter(|block| matches!(block.kind, BlockKind::Item | BlockKind::Paragraph));
        let prose = prose.map(|block| Prose { block, text: document.plain(&block.span()) });
        prose.filter(|prose| prose.word_count() > 0).collect()
    }

    fn word_count(&self) -> usize {
        self.text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count()
    }

    /// A paragraph outside a list counts as a bullet.
    fn is_bullet(&self) -> bool {
        matches!((self.block.kind, self.block.depth), (BlockKind::Item, 1) | (BlockKind::Paragraph, 0))
    }

    fn is_hedged(&self) -> bool {
        self.is_bullet() && words::split(&self.text).next() != Some("We")
            || words::split(&self.text).any(|word| word.eq_ignore_ascii_case("should"))
    }
}

fn faults(record: &Record) -> Vec<Finding> {
    let document = &record.document;
    let mut findings = Vec::new();
    let mut report = |span: Span, detail: &str, message: &str, help: &str| {
        findings.push(Finding::on(record, span, message).warning().detail(detail).help(help));
    };
    let mut total = 0;
    for (name, cap) in BULLET_CAPS {
        let Some(at) = document.section(name) else { continue };
        let (heading, section) = (&document.headings[at], Prose::in_section(document, at));
        let bullets: Vec<&Prose> = section.iter().filter(|prose| prose.is_bullet()).collect();
        if bullets.len() > cap {
            let message = format!("{name} has {} bullets; the cap is {cap}", bullets.len());
            let help = "merge or cut some, or split the decision in two";
            report(heading.span(), &format!("bullets {name}"), &message, help);
        }
        for prose in &section {
            let words = prose.word_count();
            total += words;
            if words > WORDS_PER_BULLET {
                let message = format!("this bullet has {words} words; the cap is {WORDS_PER_BULLET}");
                report(prose.block.span(), &format!("words {name}"), &message, "keep one claim to a bullet");
            }
        }
        for prose in section.iter().filter(|prose| name != "Compliance" && prose.text.contains(UNDEFINED)) {
            let message = format!("`{UNDEFINED}` belongs only in Compliance");
            let help = "state what is known, and move the open point to Compliance";
            report(prose.block.span(), &format!("undefined {name}"), &message, help);
        }
        for prose in section.iter().filter(|prose| name == "Decision" && prose.is_hedged()) {
            let message = "a Decision bullet opens with \"We\" and never says \"should\"";
            report(prose.block.span(), "voice", message, "state it as a fact, as in \"We use …\"");
        }
        for opening in CONSEQUENCE_OPENINGS {
            if name == "Consequences" && !bullets.iter().any(|bullet| bullet.text.starts_with(opening)) {
                let message = format!("Consequences has no `{opening}` bullet");
                report(heading.span(), opening, &message, "name both what is gained and what it costs");
            }
        }
    }
    if total > WORDS_IN_ALL {
        let message = format!("the four main sections have {total} words; the cap is {WORDS_IN_ALL}");
        report(document.headline(), "total", &message, "cut it down, and link to longer material");
    }
    findings
}
