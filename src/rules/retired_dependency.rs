use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, Span};
use crate::document::{State, Verb};
use crate::load::Side;
use crate::log::Record;

pub static RULE: Rule = Rule {
    id: RuleId::RetiredDependency,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "An accepted record depends on a retired one.",
    why: "What it was built on no longer holds, so it may not hold either.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Deprecated
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[bad] Depends on: ADR-0001
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let side = cx.after;
    cx.each_record(|record, _| {
        let (document, mut findings) = (&record.document, Vec::new());
        for edge in side.graph.from(record.at, Verb::DependsOn) {
            let span = edge.on_from.map_or(document.headline(), |at| document.relations[at].span.clone());
            findings.extend(judge(side, record, &side.records[edge.to], span).map(|it| it.involving([edge.to])));
        }
        for (_, citation) in side.imported_relations(record).iter().filter(|(it, _)| it.verb == Verb::DependsOn) {
            let Some(target) = side.cited_anywhere(citation).first().copied() else { continue };
            let finding = judge(side, record, target, citation.place.span.clone());
            findings.extend(finding.map(|finding| finding.detail(&target.label)));
        }
        findings
    })
}

fn judge(side: &Side, record: &Record, target: &Record, span: Span) -> Option<Finding> {
    let state = target.state.filter(|state| state.is_retired() && record.state == Some(State::Accepted))?;
    let help = match side.home_of(target).live_end(target) {
        Some(end) if end.handle() != record.handle() => {
            format!("depend on {} instead, if this decision still holds", end.label)
        }
        _ => "check that this decision still holds, and drop the relation".to_owned(),
    };
    let message = format!("{} depends on {}, which is {state}", record.label, target.label);
    Some(Finding::on(record, span, message).warning().related_state(target).help(help))
}
