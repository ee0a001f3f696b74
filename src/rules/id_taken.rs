use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths, phrasing};
use crate::document::name::Name;
use crate::log::{BranchNumbers, Record};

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

/// A file that has a record's id on another branch.
struct Rival<'a> {
    tip: &'a BranchNumbers,
    path: &'a str,
}

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for record in &cx.after.records {
        let (Some(id), Some(rival)) = (&record.id, rival(cx, record)) else { continue };
        let holder = phrasing::excerpt(paths::file_name(rival.path));
        let message = format!("{} is already taken on {} by {holder}", record.label, rival.tip.name);
        let finding = Finding::on_file(record, message).label(format!("this record is numbered {}", id.number));
        findings.push(finding.needing_a_number());
    }
    findings
}

fn rival<'a>(cx: &Context<'a>, record: &Record) -> Option<Rival<'a>> {
    if cx.tips.is_empty() || !cx.change?.has_new_id(record) {
        return None;
    }
    let id = record.id.as_ref()?;
    for tip in cx.tips {
        let holders = tip.holders(record.log, record.sequence, id);
        if let Some(path) = holders.first()
            && !holders.iter().any(|path| is_ours(cx, record, path))
        {
            return Some(Rival { tip, path });
        }
    }
    None
}

/// The same name in another folder or language is this record. A holder that is here too is `duplicate-id`'s finding.
fn is_ours(cx: &Context, record: &Record, path: &str) -> bool {
    if let Some(name) = path.strip_prefix(&record.path).and_then(|rest| rest.strip_prefix('#')) {
        return !cx.after.with_stem(name).is_empty();
    }
    Name::of(path).stem.eq_ignore_ascii_case(&record.name.stem) || cx.after.snapshot.entry(path).is_some()
}
