use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId};
use crate::index::view::View;

pub static RULE: Rule = Rule {
    id: RuleId::IndexMarkers,
    mode: Mode::Markers,
    level: Level::Error,
    levels: "error",
    finds: "A marker of a generated region or a view without its partner, out of order, or nested.",
    why: "Without a clean pair there is no telling which text is generated and which is someone's writing, so no \
        region of the file is rewritten.",
    given: super::ONE_RECORD,
    example: "\
==> adr/README.md <==
<!-- BEGIN GENERATED: current ADR records -->
[good]
[good] - [0001 — Use PostgreSQL](0001-use-postgresql.md)
[good]
[good] <!-- END GENERATED: current ADR records -->
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for index in cx.after.indexes() {
        let syntax = index.page.document.syntax();
        if let Some(fault) = &index.marker_fault {
            let name = fault.kind.name();
            let message = format!("the generated region `{name}` {}", fault.problem);
            let (begin, end) = (fault.kind.begin_marker(syntax), fault.kind.end_marker(syntax));
            let finding = Finding::on_index(cx.after, index, fault.span.clone(), message);
            findings.push(finding.detail(name).help(format!("give each region one `{begin}` and then one `{end}`")));
        }
    }
    findings.extend(cx.after.views().iter().filter_map(bad_marker));
    findings
}

fn bad_marker(view: &View) -> Option<Finding> {
    let (Err(bad), Some([start, end])) = (&view.extent, &view.settings.between) else { return None };
    let (message, verb) = match view.exists {
        true => (format!("the view's marker `{}` {}", bad.marker, bad.problem), "give the file"),
        false => ("the file of this view is missing".to_owned(), "create it, with"),
    };
    let help = format!("{verb} one `{}` and then one `{}`, and run `adrgate index`", start.0, end.0);
    Some(Finding::on_view(view, bad.span.clone(), message).help(help))
}
