use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};
use crate::document::{State, Verb};
use crate::load::Side;
use crate::log::graph::Edge;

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
    cx.each_record(|record, _| side.graph.from(record.at, Verb::DependsOn).iter().filter_map(|edge| judge(side, edge)))
}

fn judge(side: &Side, edge: &Edge) -> Option<Finding> {
    let (record, target) = (&side.records[edge.from], &side.records[edge.to]);
    let state = target.state?;
    if record.state != Some(State::Accepted) || !state.is_retired() {
        return None;
    }
    let span = edge.on_from.map_or(record.document.headline(), |at| record.document.relations[at].span.clone());
    let help = match side.live_end(target) {
        Some(end) if end.at != record.at => format!("depend on {} instead, if this decision still holds", end.label),
        _ => "check that this decision still holds, and drop the relation".to_owned(),
    };
    let finding = Finding::on(record, span, format!("{} depends on {}, which is {state}", record.label, target.label))
        .warning()
        .involving([target.at])
        .related(target.status_place(), format!("{state} here"));
    Some(finding.help(help))
}
