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
    let finding = |record: &Record| {
        let id = record.id.as_ref().filter(|_| cx.earlier(record).is_none_or(|old| old.id != record.id))?;
        // The same name in another folder or language is this record; a holder that is here too is `duplicate-id`'s finding.
        let is_ours = |path: &String| {
            Name::of(path).stem.eq_ignore_ascii_case(&record.name.stem) || cx.after.snapshot.entry(path).is_some()
        };
        let mut holders = cx.tips.iter().map(|tip| (tip, tip.holders(record.log, record.sequence, id)));
        let (tip, holders) = holders.find(|(_, holders)| !holders.is_empty() && !holders.iter().any(is_ours))?;
        let next = cx.after.next_free(record.log, record.sequence, &id.prefix, cx.tips);
        let finding = Finding::on_file(
            record,
            format!(
                "{} is already taken on {} by {}",
                record.label,
                tip.name,
                phrasing::excerpt(paths::file_name(&holders[0]))
            ),
        );
        let help = format!(
            "the next free number is {next}; run `adrgate renumber {} --to {next}`",
            paths::shell_word(&record.path)
        );
        Some(finding.label(format!("this record is numbered {}", id.number)).help(help))
    };
    cx.after.records.iter().filter(|_| !cx.tips.is_empty()).filter_map(finding).collect()
}
