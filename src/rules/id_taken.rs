use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths, phrasing};
use crate::document::name::Name;
use crate::log::Record;

pub static RULE: Rule = Rule {
    id: RuleId::IdTaken,
    mode: Mode::Change,
    level: Level::Error,
    levels: "error",
    finds: "The change adds a number that a different record holds on the target branch, on a ref given by \
        `--against`, on the remote's default branch, or, with the action's `open-pull-requests`, on an older pull \
        request.",
    why: "Git will merge both without a conflict. A renumber is cheapest now, before anything cites the number.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-add-a-cache.md (on main) <==
[bad] ==> adr/0002-use-kafka.md <==
[good] ==> adr/0003-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.after.records.iter().filter_map(|record| judge(cx, record)).collect()
}

fn judge(cx: &Context, record: &Record) -> Option<Finding> {
    if cx.tips.is_empty() || !cx.change?.has_new_id(record) {
        return None;
    }
    let id = record.id.as_ref()?;
    let (branch, rival) = cx.tips.iter().find_map(|tip| {
        let holders = tip.holders(record.log, record.sequence, id);
        let rival = holders.first().filter(|_| !holders.iter().any(|path| is_ours(cx, record, path)))?;
        Some((&tip.name, phrasing::excerpt(paths::file_name(rival))))
    })?;
    let finding = Finding::on_file(record, format!("{} is already taken on {branch} by {rival}", record.label));
    Some(finding.label(format!("this record is numbered {}", id.number)).needing_a_number())
}

/// The same name in another folder or language is this record. A holder that is here too is `duplicate-id`'s finding.
fn is_ours(cx: &Context, record: &Record, path: &str) -> bool {
    if let Some(name) = path.strip_prefix(&record.path).and_then(|rest| rest.strip_prefix('#')) {
        return !cx.after.with_stem(name).is_empty();
    }
    Name::of(path).stem.eq_ignore_ascii_case(&record.name.stem) || cx.after.snapshot.entry(path).is_some()
}
