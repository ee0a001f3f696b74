use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::document::{State, Verb, is_loose};
use crate::load::Side;
use crate::log::graph::Edge;

pub static RULE: Rule = Rule {
    id: RuleId::ProposedDependency,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "An accepted record depends on a proposal.",
    why: "It is in force, while what it rests on may yet be turned down.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Proposed
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

[bad] Status: Accepted
[good] Status: Proposed
Depends on: ADR-0001
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let side = cx.after;
    cx.each_record(|record, _| side.graph.from(record.at, Verb::DependsOn).iter().filter_map(|edge| judge(side, edge)))
}

fn judge(side: &Side, edge: &Edge) -> Option<Finding> {
    let (record, target) = (&side.records[edge.from], &side.records[edge.to]);
    let is_proposal =
        target.state == Some(State::Proposed) && !target.document.status().is_some_and(|status| is_loose(&status.text));
    if record.state != Some(State::Accepted) || !is_proposal {
        return None;
    }
    let span = edge.on_from.map_or(record.document.headline(), |at| record.document.relations[at].span.clone());
    let message = format!("{} is accepted, but depends on {}, which is only proposed", record.label, target.label);
    let finding = Finding::on(record, span, message).warning().involving([target.at]);
    let id = paths::shell_word(&target.label);
    let help = format!("run `adrgate accept {id}` if that is agreed too, or keep this record proposed until it is");
    Some(finding.related(target.status_place(), "proposed here").help(help))
}
