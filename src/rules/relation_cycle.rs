use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};
use crate::document::Verb;
use crate::document::vocabulary::Basis;
use crate::log::graph::Edge;

pub static RULE: Rule = Rule {
    id: RuleId::RelationCycle,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error for `supersedes`; warning for `depends-on`, or where a step is inferred from prose",
    finds: "Records that supersede, or depend on, each other in a circle.",
    why: "In a circle of supersessions no decision is in force.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
Depends on: ADR-0002
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[bad] Depends on: ADR-0001
",
    check,
};

/// A longer cycle is shown by its two ends.
const MAX_NAMED: usize = 40;
const MAX_QUOTED: usize = 4;

fn check(cx: &Context) -> Vec<Finding> {
    let cycles = [Verb::Supersedes, Verb::DependsOn].into_iter().flat_map(|verb| cx.after.graph.cycles(verb));
    cycles.map(|cycle| finding(cx, cycle)).collect()
}

fn finding(cx: &Context, mut cycle: Vec<Edge>) -> Finding {
    let side = cx.after;
    // Start at the record that the change touched, or else at the latest one.
    let start = (0..cycle.len()).max_by_key(|&at| (cx.is_changed(side.statement(&cycle[at]).0), cycle[at].from));
    cycle.rotate_left(start.unwrap_or(0));
    let verb = cycle[0].verb;
    let mut names: Vec<&str> =
        cycle.iter().chain(&cycle[..1]).map(|edge| side.records[edge.from].label.as_str()).collect();
    if names.len() > MAX_NAMED {
        names.splice(MAX_NAMED / 2..names.len() - MAX_NAMED / 2, ["…"]);
    }
    let (record, relation) = side.statement(&cycle[0]);
    let message = format!("`{}` runs in a circle: {}", verb.name(), names.join(" → "));
    let is_inferred = cycle.iter().any(|edge| side.basis(edge) == Basis::Inferred);
    let mut finding = Finding::on(record, relation.span.clone(), message)
        .warning_if(verb != Verb::Supersedes || is_inferred)
        .detail(verb.name())
        .help("delete the relation that points the wrong way");
    finding.identity.records = cycle.iter().map(|edge| edge.from).collect();
    let further = cycle[1..].iter().take(MAX_QUOTED).map(|edge| side.statement(edge));
    finding.related_each(further.map(|(record, relation)| record.place(relation.span.clone())), "it goes on here")
}
