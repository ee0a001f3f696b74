use super::{Context, Finding, Mode, Rule};
use crate::base::RuleId;
use crate::index::{Index, MarkerFault};

pub static RULE: Rule = Rule {
    id: RuleId::IndexMarkers,
    mode: Mode::Always,
    level: "error",
    finds: "A marker of a generated region without its partner, out of order, or nested.",
    why: "Without a clean pair there is no telling which text is generated and which is someone's writing, so no \
        region of the file is rewritten.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    bad: "\
==> adr/README.md <==
<!-- BEGIN GENERATED: current ADR records -->
",
    good: "\
==> adr/README.md <==
<!-- BEGIN GENERATED: current ADR records -->

- [0001 — Use PostgreSQL](0001-use-postgresql.md)

<!-- END GENERATED: current ADR records -->
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let finding = |index: &Index, fault: &MarkerFault| {
        let name = fault.kind.name();
        Finding::on_index(
            cx.after,
            index,
            fault.span.clone(),
            format!("the generated region `{name}` {}", fault.problem),
        )
        .detail(name)
        .help(format!(
            "give each region one `<!-- BEGIN GENERATED: {name} -->` and then one `<!-- END GENERATED: {name} -->`"
        ))
    };
    cx.after.indexes().flat_map(|index| index.marker_faults.iter().map(|fault| finding(index, fault))).collect()
}
