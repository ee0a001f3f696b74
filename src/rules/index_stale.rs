use similar::{Algorithm, DiffTag};

use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, phrasing, words};
use crate::edit::Fix;
use crate::index::view::View;
use crate::index::{Index, Region};

pub static RULE: Rule = Rule {
    id: RuleId::IndexStale,
    mode: Mode::Generated,
    level: Level::Error,
    levels: "error",
    finds: "A generated region or a view differs from what `adrgate index` would write.",
    why: "The region is what people read. A stale one is never old debt for a change that touches its log, since \
        one command repairs it. Differences that a formatter would make do not count.",
    given: "\
==> adr/README.md <==
<!-- BEGIN GENERATED: current ADR records -->

- [0001 — Use PostgreSQL](0001-use-postgresql.md)

<!-- END GENERATED: current ADR records -->
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
[good] ==> adr/README.md <==
[good] <!-- BEGIN GENERATED: current ADR records -->
[good]
[good] - [0001 — Use PostgreSQL](0001-use-postgresql.md)
[good] - [0002 — Use Kafka](0002-use-kafka.md)
[good]
[good] <!-- END GENERATED: current ADR records -->
",
    check,
};

const MAX_DIFF_LINES: usize = 10;

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for index in cx.after.indexes().filter(|index| index.page.document.is_read_in_full()) {
        findings.extend(index.regions.iter().filter_map(|region| stale(cx, index, region)));
    }
    findings.extend(cx.after.views().iter().filter_map(|view| stale_view(cx, view)));
    findings
}

fn stale_view(cx: &Context, view: &View) -> Option<Finding> {
    let (Ok(extent), Ok(Some(update))) = (&view.extent, view.update(&cx.after.catalog)) else { return None };
    let fix = |title| Some(Fix::of_file(title, view.place(0..0), update.clone()));
    if !view.exists {
        let finding = Finding::on_view(view, 0..0, "the file of this view is missing");
        return Some(finding.help("run `adrgate index`, and add the file to git").fix(fix("create it")));
    }
    let note = difference(&view.text[extent.content.clone()], &update.text);
    let finding = Finding::on_view(view, extent.begin.clone(), "this view is out of date").note(note);
    Some(finding.help("run `adrgate index`").fix(fix("regenerate it")))
}

fn stale(cx: &Context, index: &Index, region: &Region) -> Option<Finding> {
    let Ok(Some(splice)) = index.refresh(region, cx.after) else { return None };
    let name = region.kind.name();
    let message = format!("the generated region `{name}` is out of date");
    let finding = Finding::on_index(cx.after, index, region.begin.clone(), message)
        .detail(name)
        .note(difference(&index.page.document.text[region.content.clone()], &splice.text))
        .help("run `adrgate index`");
    Some(finding.fix(Fix::edit("regenerate it", &index.page, [splice])))
}

/// The lines to remove and to add.
fn difference(written: &str, wanted: &str) -> String {
    let (old, new) = (worded_lines(written), worded_lines(wanted));
    let old_keys: Vec<_> = old.iter().map(|line| words::fold(line)).collect();
    let new_keys: Vec<_> = new.iter().map(|line| words::fold(line)).collect();
    // The words alone are compared first, so that a formatter's padding does not drown the real change.
    let mut changes = similar::capture_diff_slices(Algorithm::Patience, &old_keys, &new_keys);
    if old_keys == new_keys {
        changes = similar::capture_diff_slices(Algorithm::Patience, &old, &new);
    }
    let mut lines = Vec::new();
    for change in changes.iter().filter(|change| change.tag() != DiffTag::Equal) {
        lines.extend(old[change.old_range()].iter().map(|line| format!("- {}", phrasing::excerpt(line))));
        lines.extend(new[change.new_range()].iter().map(|line| format!("+ {}", phrasing::excerpt(line))));
    }
    if lines.is_empty() {
        return "it differs only in lines without words".to_owned();
    }
    if lines.len() > MAX_DIFF_LINES {
        let hidden = lines.drain(MAX_DIFF_LINES..).count();
        lines.push(format!("… and {hidden} more"));
    }
    format!("it should change like this:\n{}", lines.join("\n"))
}

/// Leaves out blank lines and the borders of tables.
fn worded_lines(source: &str) -> Vec<&str> {
    source.lines().filter(|line| line.contains(char::is_alphanumeric)).collect()
}
