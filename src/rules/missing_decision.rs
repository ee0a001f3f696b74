use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, Place, RuleId, Text, phrasing};
use crate::config;
use crate::load::Side;
use crate::reference::{Reference, Scanner};

pub static RULE: Rule = Rule {
    id: RuleId::MissingDecision,
    mode: Mode::Change,
    level: Level::Error,
    levels: "error; a warning at commit time, when the message is not written yet, and in the action where a pull request's description cannot be had",
    finds: "A change to a path under `needs-record` that neither writes a record nor cites one.",
    why: "The team has said that these paths change only by decision. Adding or editing a record meets that. So does \
        citing a live one in an added line, in a commit message or, in the action, in the pull request's title or \
        description.",
    given: "\
==> .adrgate.yml <==
needs-record: ['infra/**']
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    example: "\
==> infra/database.tf <==
[good] # As ADR-0001 asks.
replicas = 2
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let (Some(change), Some(remarks)) = (cx.change, cx.remarks) else { return Vec::new() };
    // A log's own files never need a decision.
    let needs_one = |path: &&String| {
        cx.after.settings.needs_record.iter().any(|glob| glob.covers(path))
            && !cx.after.is_log_matter(path)
            && !change.before.is_log_matter(path)
    };
    let mut guarded = change.files.changed.iter().filter(needs_one);
    let Some(first) = guarded.next() else { return Vec::new() };
    if cx.after.records.iter().any(|record| change.is_edited(record)) {
        return Vec::new();
    }
    let said = citations_in(cx.after, &remarks.texts);
    let citations: Vec<&Reference> = cx.added_citations.iter().chain(&said).collect();
    if citations.iter().any(|citation| is_live(cx.after, citation)) {
        return Vec::new();
    }
    let what = match guarded.count() {
        0 => first.clone(),
        count => format!("{first} and {}", phrasing::count(count, "other file")),
    };
    let mut note = format!("`needs-record` in {} asks for one", config::FILE);
    if let Some(citation) = citations.first() {
        note += &format!("; `{}` is cited, but is no live record", phrasing::excerpt(citation.place.quoted()));
    }
    let live = cx.after.all_records().filter(|record| !record.is_retired());
    let model = live.max_by_key(|record| record.import.is_none());
    let example = model.map_or("ADR-0001", |record| if record.id.is_some() { &record.label } else { &record.path });
    let help = format!(
        "cite the record that this follows in a commit message, in the form `{example}`, or add one with `adrgate new \"Title\"`; \
         if none is called for, commit with the trailer `Adrgate-Allow: {}`",
        RULE.id
    );
    let finding = Finding::new(Place::file(first), format!("the change to {what} comes with no decision"));
    vec![finding.warning_if(remarks.awaits_message).note(note).help(help)]
}

pub fn cites_a_live_record(side: &Side, texts: &[String]) -> bool {
    citations_in(side, texts).iter().any(|citation| is_live(side, citation))
}

fn is_live(side: &Side, citation: &Reference) -> bool {
    side.cited_anywhere(citation).iter().any(|record| !record.is_retired())
}

fn citations_in(side: &Side, texts: &[String]) -> Vec<Reference> {
    let scanner = Scanner::new(side, None);
    // They are read as a file at the root would be, so that a path starts there.
    texts.iter().flat_map(|text| scanner.in_text("message", &Text::new(text.as_str()))).collect()
}
