use super::{Context, Finding, Mode, Rule};
use crate::base::{Place, RuleId};
use crate::edit::Fix;
use crate::index::{Index, Placement, Upkeep};

pub static RULE: Rule = Rule {
    id: RuleId::IndexMissingEntry,
    mode: Mode::Always,
    level: "error",
    finds: "A hand-kept index lacks a record.",
    why: "People find decisions through the index, so a record that is not in it goes unread. An index that a \
        change empties or removes gives one warning instead.",
    given: "\
==> adr/README.md <==
| ADR | Status |
|---|---|
| [1](0001-use-postgresql.md) | Accepted |
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
",
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
==> adr/README.md <==
| ADR | Status |
|---|---|
| [1](0001-use-postgresql.md) | Accepted |
| [2](0002-use-kafka.md) | Accepted |
",
    check,
};

const IF_GENERATED: &str = "if the index is built after merging, set `index: none` in .adrgate.yml";

fn check(cx: &Context) -> Vec<Finding> {
    cx.after
        .indexes()
        .filter(|index| cx.is_hand_kept(index))
        .flat_map(|index| missing(cx, index))
        .chain(abandoned(cx))
        .collect()
}

fn missing(cx: &Context, index: &Index) -> Vec<Finding> {
    let records = index.missing(cx.after);
    let Some(last_row) = index.rows.last().filter(|_| !records.is_empty()) else { return Vec::new() };
    let upkeep = Upkeep::new(cx.after, index);
    // A short list that has just grown into an index did not lose the older records.
    let was_selection = cx.earlier_index(index).is_some_and(|old| !old.is_hand_kept && !old.rows.is_empty());
    let findings = records.into_iter().map(|record| {
        Finding::on_file(record, format!("{} is not listed in {}", record.label, index.page.path))
            .warning_if(was_selection && cx.earlier(record).is_some())
            .detail(index.name(cx.after))
            .related(index.page.place(last_row.name_span.clone()), "the index ends here")
            .help(format!("add its row; {IF_GENERATED}"))
            .fix(Fix::edit("add the row", &index.page, upkeep.add(record, Placement::OnlyIfCertain)))
    });
    findings.collect()
}

/// The indexes that the change empties or removes, with nothing in their place.
fn abandoned(cx: &Context) -> Vec<Finding> {
    let Some((before, pairing)) = cx.before else { return Vec::new() };
    let finding = |old: &Index| {
        let survivor = &cx.after.records[old.covered.iter().find_map(|&at| pairing.later[at])?];
        let indexes = cx.after.indexes_of(survivor.log);
        let is_replaced = indexes.iter().any(|index| {
            (cx.is_hand_kept(index) || !index.regions.is_empty() || !index.marker_faults.is_empty())
                && index.covered.contains(&survivor.at)
        });
        let now = indexes.iter().find(|index| index.name(cx.after) == old.name(before));
        let mut finding = Finding::new(
            now.map_or_else(|| Place::file(&old.page.path), |index| index.page.headline()),
            format!("{} no longer lists the log's records", old.page.path),
        );
        finding.identity.log = Some(survivor.log);
        (!is_replaced
            && now.is_none_or(|index| index.page.document.unreadable.is_none() || index.page.document.text.is_empty()))
        .then(|| finding.warning().help("restore it if that was a slip; a log needs no index"))
    };
    before.indexes().filter(|index| index.is_hand_kept).filter_map(finding).collect()
}
