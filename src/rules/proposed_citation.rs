use super::cited::Claims;
use super::{Context, Finding, Mode, Rule};
use crate::base::{Level, RuleId, paths};
use crate::document::State;
use crate::document::vocabulary::prose::SAYS_PROPOSED;
use crate::reference::Reference;

pub static RULE: Rule = Rule {
    id: RuleId::ProposedCitation,
    mode: Mode::OptInCitation,
    level: Level::Warning,
    levels: "off",
    finds: "A file outside the logs that cites a record which is only proposed.",
    why: "The code leans on a decision that nobody has made. A line that calls the record a proposal or a draft is \
        left alone.",
    given: "\
==> .adrgate.yml <==
rules: {proposed-citation: warning}
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Proposed
",
    example: "\
==> src/store.rs <==
[bad] // One database, per ADR-0001.
[good] // A trial of what ADR-0001 proposes.
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let claims = Claims::default();
    cx.citations.iter().filter_map(|citation| judge(cx, citation).filter(|_| claims.has(cx, citation))).collect()
}

fn judge(cx: &Context, citation: &Reference) -> Option<Finding> {
    let cited = cx.after.cited_anywhere(citation);
    let record = cited.first()?;
    let is_proposed = cited.iter().all(|record| record.state == Some(State::Proposed));
    if !is_proposed || cx.after.record_of(&citation.place).is_some() || citation.sentence_says(SAYS_PROPOSED) {
        return None;
    }
    let message = format!("{} is cited, but it is only proposed", record.label);
    let finding = Finding::on_citation(citation, message).related_state(record);
    if record.import.is_some() {
        return Some(finding.help("say here that it is a proposal"));
    }
    let id = paths::shell_word(&record.label);
    let help = format!("run `adrgate accept {id}` once it is agreed, or say here that it is a proposal");
    // The record's own log says whether the rule is on.
    Some(finding.in_log(record.log).help(help))
}
