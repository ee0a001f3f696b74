use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::document::vocabulary::Basis;
use crate::document::{State, Verb};
use crate::edit::{Fix, relation};
use crate::load::Side;
use crate::log::graph::Edge;

pub static RULE: Rule = Rule {
    id: RuleId::AmendmentMismatch,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning, in a log where most amendments, and at least two, are noted in both records",
    finds: "One record amends another, and only one of the two says so.",
    why: "Whoever reads the amended record takes all of it to hold.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
Amended by: ADR-0002, ADR-0003
==> adr/0002-add-replicas.md <==
# Add replicas

Status: Accepted
Amends: ADR-0001
==> adr/0003-pool-connections.md <==
# Pool connections

Status: Accepted
Amends: ADR-0001
",
    example: "\
==> adr/0004-keep-three-replicas.md <==
# Keep three replicas

[bad] Status: Accepted
[good] Status: Proposed
Amends: ADR-0002
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let side = cx.after;
    let mut findings = Vec::new();
    for log in &side.logs {
        // A change that tips the habit does not answer for the amendments before it.
        let ends = match cx.change {
            Some(change) => change.earlier_log(log.at).map(|old| change.before.ends_noted(old, Verb::Amends)),
            None => Some(side.ends_noted(log, Verb::Amends)),
        };
        if ends.is_some_and(|ends| ends.both >= 2 && 2 * ends.both > ends.total()) {
            let edges = side.records_of(log).iter().flat_map(|record| side.graph.from(record.at, Verb::Amends));
            findings.extend(edges.filter_map(|edge| judge(side, edge)));
        }
    }
    findings
}

fn judge(side: &Side, edge: &Edge) -> Option<Finding> {
    let (new, old) = (&side.records[edge.from], &side.records[edge.to]);
    let (teller, relation) = side.statement(edge);
    let (silent, verb) = if teller.at == new.at { (old, Verb::AmendedBy) } else { (new, Verb::Amends) };
    // A record that names the other in its own words has told its reader.
    let text = &silent.document.text;
    let is_named =
        |name: &str| text.match_indices(name).any(|(at, _)| !text[at + name.len()..].starts_with(char::is_numeric));
    if edge.on_from.is_some() && edge.on_to.is_some()
        || new.state != Some(State::Accepted)
        || old.is_retired()
        || side.basis(edge) == Basis::Inferred
        || !silent.document.is_read_in_full()
        || is_named(&teller.label)
        || is_named(&teller.name.stem)
    {
        return None;
    }
    let message = format!("{} amends {}, but {} does not say so", new.label, old.label, silent.label);
    let finding = Finding::on(teller, relation.span.clone(), message).warning().involving([silent.at]);
    let fix = Fix::edit(format!("note it in {}", silent.label), silent, relation::write(side, silent, verb, teller));
    let help = format!("run `adrgate link {} amends {}`", paths::shell_word(&new.label), paths::shell_word(&old.label));
    Some(finding.related(silent.headline(), "this log notes an amendment at both ends").fix(fix).help(help))
}
