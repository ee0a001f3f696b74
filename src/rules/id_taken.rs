use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths, phrasing};
use crate::document::name::Name;
use crate::log::{Record, Tip};

pub static RULE: Rule = Rule {
    id: RuleId::IdTaken,
    mode: Mode::Change,
    level: Level::Error,
    levels: "error",
    finds: "The change adds a number that a different record holds on the target branch, on a ref given by \
        `--against`, or on the remote's default branch.",
    why: "Git will merge both without a conflict. A renumber is cheapest now, before anything cites the number.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-add-a-cache.md (on main) <==
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    good: "\
==> adr/0002-add-a-cache.md (on main) <==
==> adr/0003-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for record in &cx.after.records {
        if cx.earlier(record).is_none_or(|old| old.id != record.id) {
            findings.extend(cx.tips.iter().find_map(|tip| judge(cx, record, tip)));
        }
    }
    findings
}

fn judge(cx: &Context, record: &Record, tip: &Tip) -> Option<Finding> {
    let id = record.id.as_ref()?;
    let holders = tip.holders(record.log, record.sequence, id);
    let holder = phrasing::excerpt(paths::file_name(holders.first()?));
    if holders.iter().any(|path| is_ours(cx, record, path)) {
        return None;
    }
    let next = cx.after.next_free(record.log, record.sequence, &id.prefix, cx.tips);
    let help = format!(
        "the next free number is {next}; run `adrgate renumber {} --to {next}`",
        paths::shell_word(&record.path)
    );
    let finding = Finding::on_file(record, format!("{} is already taken on {} by {holder}", record.label, tip.name));
    Some(finding.label(format!("this record is numbered {}", id.number)).help(help))
}

/// The same name in another folder or language is this record. A holder that is here too is `duplicate-id`'s finding.
fn is_ours(cx: &Context, record: &Record, path: &str) -> bool {
    Name::of(path).stem.eq_ignore_ascii_case(&record.name.stem) || cx.after.snapshot.entry(path).is_some()
}
