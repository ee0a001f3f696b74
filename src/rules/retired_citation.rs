use super::cited::{self, Claims};
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, phrasing};
use crate::document::vocabulary::prose::SAYS_RETIRED;
use crate::log::Record;
use crate::reference::Reference;

pub static RULE: Rule = Rule {
    id: RuleId::RetiredCitation,
    mode: Mode::Citation,
    level: Level::Warning,
    levels: "warning",
    finds: "Live text outside the logs cites a superseded, deprecated or rejected record.",
    why: "The code claims a reason that no longer holds. The finding names the live end of the chain.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Superseded by ADR-0002
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    example: "\
==> src/store.rs <==
[bad] // Per ADR-0001.
[good] // Per ADR-0002.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let claims = Claims::default();
    let found = cx.citations.iter().filter_map(|citation| judge(cx, citation).filter(|_| claims.has(cx, citation)));
    cited::by_cause(cx, RULE.id, found)
}

fn judge(cx: &Context, citation: &Reference) -> Option<(String, Finding)> {
    let cited = cx.after.cited_anywhere(citation);
    let record = cited.first()?;
    let successor = cx.after.home_of(record).live_end(record);
    let state = record.state?;
    if !cited.iter().all(|record| record.is_retired())
        || citation.sentence_says(SAYS_RETIRED)
        || successor.is_some_and(|end| citation.following().contains(end.own_label()))
        || is_history(cx, citation, record, successor)
    {
        return None;
    }
    let help = match successor {
        Some(end) => {
            let title = phrasing::excerpt(end.title().unwrap_or(&end.path));
            format!("cite {} ({title}) instead, if this still follows it", end.label)
        }
        None => "nothing replaces it; check that this text still has a reason".to_owned(),
    };
    let finding = Finding::on_citation(citation, format!("{} is cited, but it is {state}", record.label));
    Some((record.shown_path(), finding.warning().related_state(record).help(help)))
}

/// A record tells how things stood when it was written. Only a new one can be leaning on `retired` by mistake, and
/// not if it names that record or its successor elsewhere.
fn is_history(cx: &Context, citation: &Reference, retired: &Record, successor: Option<&Record>) -> bool {
    let Some(writer) = cx.after.record_of(&citation.place) else { return false };
    let names_it = cx.after.relations(writer).any(|(_, to)| to.record().map(|at| (None, at)) == Some(retired.handle()));
    let is_named = |end: &Record| end.handle() == writer.handle() || writer.document.text.contains(end.own_label());
    !cx.is_new_or_proposed(writer) || writer.is_retired() || names_it || successor.is_none_or(is_named)
}
