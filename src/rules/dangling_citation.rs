use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, phrasing};
use crate::side::citation::{Citation, Cited};

pub static RULE: Rule = Rule {
    id: RuleId::DanglingCitation,
    mode: Mode::Citation,
    level: Level::Warning,
    levels: "warning",
    finds: "`ADR-0042`, `ADR 42` or a record's path in tracked text outside the logs, with no such record.",
    why: "The comment sends its reader to a reason that cannot be found.",
    given: super::ONE_RECORD,
    bad: "\
==> src/store.rs <==
// One database, per ADR-0007.
",
    good: "\
==> src/store.rs <==
// One database, per ADR-0001.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    cx.citations.iter().filter_map(|citation| judge(cx, citation)).collect()
}

fn judge(cx: &Context, citation: &Citation) -> Option<Finding> {
    let exists = matches!(&citation.cited, Cited::Path(path) if cx.after.snapshot.entry(path).is_some());
    if exists || !cx.after.cited(citation).is_empty() {
        return None;
    }
    let now = cx
        .before
        .and_then(|(before, pairing)| pairing.later[before.cited(citation).first()?.at])
        .map(|at| &cx.after.records[at]);
    let help = match (now, &citation.cited) {
            (Some(record), Cited::Id(_)) => format!("that record is now {}", record.label),
            (Some(record), Cited::Path(_)) => format!("that record is now {}", record.path),
            (None, _) => "correct it; if it is another project's record, put that project's name before it and list the name under `citations.external`".to_owned(),
        };
    let message = format!("`{}` is cited, but there is no such record", phrasing::excerpt(citation.place.quoted()));
    Some(
        Finding::new(citation.place.clone(), message)
            .warning()
            .detail(format!("{} {}", citation.place.path, citation.place.quoted()))
            .help(help),
    )
}
