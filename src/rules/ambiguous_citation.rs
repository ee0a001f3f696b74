use super::cited::{self, Claims};
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths, words};
use crate::log::Record;
use crate::reference::{Reference, Referent};

pub static RULE: Rule = Rule {
    id: RuleId::AmbiguousCitation,
    mode: Mode::Citation,
    level: Level::Warning,
    levels: "warning",
    finds: "A change cites a number that two records hold, and does not say which it means.",
    why: "The reader may open the wrong one, and a later renumber cannot tell which citations to change. A line that \
        has one record's title or file name is clear.",
    given: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Accepted
==> adr/0001-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    example: "\
==> src/store.rs <==
[bad] // One database, per ADR-0001.
[good] // One database, per adr/0001-use-postgresql.md.
",
    check,
};

const MAX_SHOWN: usize = 3;

fn check(cx: &Context) -> Vec<Finding> {
    // In a check of the whole log, `duplicate-id` says all that there is to do.
    let added = cx.added_citations.iter().filter(|_| cx.change.is_some());
    let claims = Claims::default();
    cited::by_cause(cx, RULE.id, added.filter_map(|citation| judge(cx, citation).filter(|_| claims.has(cx, citation))))
}

fn judge(cx: &Context, citation: &Reference) -> Option<(String, Finding)> {
    let first = *cx.after.cited(citation).first().filter(|_| matches!(citation.referent, Referent::Id(_)))?;
    let holders: Vec<&Record> = cx.after.rivals(first).take(MAX_SHOWN).collect();
    // The change that doubles the number is told so, and a renumber then follows its citations.
    if holders.len() < 2 || holders.iter().any(|holder| cx.change.is_some_and(|change| change.has_new_id(holder))) {
        return None;
    }
    let line = words::fold(citation.place.surroundings());
    let is_named = |holder: &&Record| {
        let names = [holder.title_key().unwrap_or_default(), words::fold(holder.name.slug())];
        holder.path == citation.place.path || names.iter().any(|name| !name.is_empty() && line.contains(name.as_str()))
    };
    if holders.iter().any(is_named) {
        return None;
    }
    let message = format!("{} is cited, but several records hold that number", first.label);
    let help = format!(
        "cite the record by its path, or give one a number of its own with `adrgate renumber {}`",
        paths::shell_word(&holders[1].path)
    );
    let finding = Finding::on_citation(citation, message).warning().help(help);
    Some((first.path.clone(), finding.related_each(holders.iter().map(|it| it.headline()), "it may be this one")))
}
