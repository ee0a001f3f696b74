use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span, words};
use crate::document::State;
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

/// One of the four main sections.
struct CappedSection<'a> {
    name: &'static str,
    max_bullets: usize,
    heading: Span,
    prose: Vec<Prose<'a>>,
}

/// A paragraph or a list item, with its plain text.
struct Prose<'a> {
    block: &'a Block,
    text: String,
}

impl<'a> CappedSection<'a> {
    fn read(record: &'a Record, name: &'static str, max_bullets: usize) -> Option<CappedSection<'a>> {
        let document = &record.document;
        let at = document.section(name)?;
        let mut prose = Vec::new();
        for block in document.section_blocks(at) {
            if matches!(block.kind, BlockKind::Item | BlockKind::Paragraph) {
                prose.push(Prose { block, text: document.plain(&block.span()) });
            }
        }
        prose.retain(|prose| prose.word_count() > 0);
        Some(CappedSection { name, max_bullets, heading: document.headings[at].span(), prose })
    }

    fn bullets(&self) -> impl Iterator<Item = &Prose<'a>> {
        self.prose.iter().filter(|prose| prose.is_bullet())
    }
}

impl Prose<'_> {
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
    let mut findings = Vec::new();
    let mut total = 0;
    for (name, max_bullets) in BULLET_CAPS {
        let Some(section) = CappedSection::read(record, name, max_bullets) else { continue };
        total += section.prose.iter().map(Prose::word_count).sum::<usize>();
        check_size(record, &section, &mut findings);
        check_wording(record, &section, &mut findings);
    }
    if total > WORDS_IN_ALL {
        let message = format!("the four main sections have {total} words; the cap is {WORDS_IN_ALL}");
        let finding = fault(record, record.document.headline(), "total", message);
        findings.push(finding.help("cut it down, and link to longer material"));
    }
    findings
}

fn check_size(record: &Record, section: &CappedSection, findings: &mut Vec<Finding>) {
    let name = section.name;
    let bullets = section.bullets().count();
    if bullets > section.max_bullets {
        let message = format!("{name} has {bullets} bullets; the cap is {}", section.max_bullets);
        let finding = fault(record, section.heading.clone(), &format!("bullets {name}"), message);
        findings.push(finding.help("merge or cut some, or split the decision in two"));
    }
    for prose in &section.prose {
        let words = prose.word_count();
        if words > WORDS_PER_BULLET {
            let message = format!("this bullet has {words} words; the cap is {WORDS_PER_BULLET}");
            let finding = fault(record, prose.block.span(), &format!("words {name}"), message);
            findings.push(finding.help("keep one claim to a bullet"));
        }
    }
}

fn check_wording(record: &Record, section: &CappedSection, findings: &mut Vec<Finding>) {
    let name = section.name;
    if name != "Compliance" {
        for prose in section.prose.iter().filter(|prose| prose.text.contains(UNDEFINED)) {
            let message = format!("`{UNDEFINED}` belongs only in Compliance");
            let finding = fault(record, prose.block.span(), &format!("undefined {name}"), message);
            findings.push(finding.help("state what is known, and move the open point to Compliance"));
        }
    }
    if name == "Decision" {
        for bullet in section.prose.iter().filter(|prose| prose.is_hedged()) {
            let message = "a Decision bullet opens with \"We\" and never says \"should\"".to_owned();
            let finding = fault(record, bullet.block.span(), "voice", message);
            findings.push(finding.help("state it as a fact, as in \"We use …\""));
        }
    }
    if name == "Consequences" {
        for opening in CONSEQUENCE_OPENINGS {
            if !section.bullets().any(|bullet| bullet.text.starts_with(opening)) {
                let message = format!("Consequences has no `{opening}` bullet");
                let finding = fault(record, section.heading.clone(), opening, message);
                findings.push(finding.help("name both what is gained and what it costs"));
            }
        }
    }
}

fn fault(record: &Record, span: Span, detail: &str, message: String) -> Finding {
    Finding::on(record, span, message).warning().detail(detail.to_owned())
}
