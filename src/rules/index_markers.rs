use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};

pub static RULE: Rule = Rule {
    id: RuleId::IndexMarkers,
    mode: Mode::Always,
    level: Level::Error,
    levels: "error",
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
    let mut findings = Vec::new();
    for index in cx.after.indexes() {
        let syntax = index.page.document.syntax();
        for fault in &index.marker_faults {
            let name = fault.kind.name();
            let message = format!("the generated region `{name}` {}", fault.problem);
            let (begin, end) = (fault.kind.begin_marker(syntax), fault.kind.end_marker(syntax));
            let finding = Finding::on_index(cx.after, index, fault.span.clone(), message);
            findings.push(finding.detail(name).help(format!("give each region one `{begin}` and then one `{end}`")));
        }
    }
    findings
}
