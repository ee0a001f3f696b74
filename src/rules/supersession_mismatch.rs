use super::{Context, Finding, Mode, Rule};
use foldhash::HashSet;

use crate::base::{RuleId, Span, paths, words};
use crate::document::id::Written;
use crate::document::vocabulary::Topic;
use crate::document::{State, Verb};
use crate::edit::Fix;
use crate::edit::status::Restatement;
use crate::log::graph::Edge;
use crate::log::{Record, RecordId};
use crate::side::Side;

pub static RULE: Rule = Rule {
    id: RuleId::SupersessionMismatch,
    mode: Mode::Always,
    level: "error",
    finds: "An accepted record supersedes one that is still live or that names only another successor; or a \
        superseded record has no successor on either end.",
    why: "Someone who opens the old record must learn that it no longer holds, and what does. A proposed successor \
        obliges no change in the old record, a rejected one is no successor, and a partial supersession retires \
        nothing.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Supersedes: ADR-0001
",
    good: "\
==> adr/0001-use-postgresql.md <==
# Use PostgreSQL

Status: Superseded by ADR-0002
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Supersedes: ADR-0001
",
    check,
};

fn check(cx: &Context) -> Vec<Finding> {
    let side = cx.after;
    // `relation-cycle` speaks for those.
    let circular: HashSet<RecordId> =
        side.graph.cycles(Verb::Supersedes).iter().flatten().map(|edge| edge.to).collect();
    cx.each_record(|old, _| {
        let edges: Vec<&Edge> = side.graph.to(old.at, Verb::Supersedes).collect();
        let in_force = |edge: &&Edge| {
            side.records[edge.from].state == Some(State::Accepted) && !side.graph.has(edge.from, Verb::Amends, old.at)
        };
        let accepted: Vec<&Edge> = edges.iter().copied().filter(in_force).collect();
        match old.state {
            _ if circular.contains(&old.at) => Vec::new(),
            Some(State::Superseded) => accepted
                .iter()
                .filter_map(|edge| other_successor(side, old, edge, &edges))
                .chain(no_successor(side, old, &edges))
                .collect(),
            Some(State::Rejected | State::Deprecated) => Vec::new(),
            _ => accepted.iter().filter_map(|edge| still_live(side, old, edge, accepted.len() == 1)).collect(),
        }
    })
}

fn still_live(side: &Side, old: &Record, edge: &Edge, is_only_successor: bool) -> Option<Finding> {
    let (new, document) = (&side.records[edge.from], &old.document);
    let pointer = edge.on_to.map(|at| &document.relations[at]);
    // The old record tells its readers already, or its state is not ours to know.
    let says_so = pointer.is_some_and(|pointer| {
        old.state.is_none() || document.statuses.iter().any(|status| status.span.contains(&pointer.span.start))
    });
    if says_so
        || document.status().is_some_and(|status| status.is_mixed)
        || old.state.is_none() && (document.status().is_some() || !document.is_read_in_full())
    {
        return None;
    }
    let state = old.state.map_or("not marked as superseded".to_owned(), |state| format!("still {state}"));
    let restated =
        Restatement { catalog: side, record: old, state: State::Superseded, successor: Some(new), date: None };
    let fix = is_only_successor
        .then(|| restated.splices())
        .flatten()
        .and_then(|splices| Fix::edit(format!("mark {} as superseded", old.label), old, splices));
    let (record, relation) = side.statement(edge);
    let finding =
        Finding::on(record, relation.span.clone(), format!("{} supersedes {}, which is {state}", new.label, old.label))
            .involving([edge.other_end(record.at)])
            .related(old.status_place(), state)
            .help(format!(
                "run `adrgate supersede {} --by {}`; if only a part is replaced, write `Amends` instead",
                paths::shell_word(&old.path),
                paths::shell_word(&new.path)
            ));
    Some(finding.fix(fix))
}

fn other_successor(side: &Side, old: &Record, edge: &Edge, edges: &[&Edge]) -> Option<Finding> {
    let new = &side.records[edge.from];
    let named: Vec<&Record> =
        edges.iter().filter(|edge| edge.on_to.is_some()).take(16).map(|edge| &side.records[edge.from]).collect();
    // The last of a chain may list all that it replaces.
    let leads_to_new = |named: &&Record| {
        named.at == new.at || named.is_retired() && side.live_end(named).is_some_and(|end| end.at == new.at)
    };
    let mentions_new = old.document.statuses.iter().any(|status| {
        let is_new = |word: &str| {
            word == "through"
                || word.parse().is_ok_and(|number: u64| new.id.as_ref().is_some_and(|id| id.number == number))
                    && word.len() > 2
        };
        let source = old.document.text.get(status.extent.clone()).unwrap_or("");
        source.contains(&new.name.stem) || words::split(source).any(is_new)
    });
    let other = named.first().filter(|_| !mentions_new && !named.iter().any(leads_to_new))?;
    let (_, relation) = side.statement(edge);
    let finding = Finding::on(
        new,
        relation.span.clone(),
        format!("{} supersedes {}, which names only {} as its successor", new.label, old.label, other.label),
    );
    Some(
        finding
            .involving([old.at])
            .related(old.status_place(), "its status is here")
            .help(format!("name {} there too, or supersede {} instead", new.label, other.label)),
    )
}

fn no_successor(side: &Side, old: &Record, edges: &[&Edge]) -> Option<Finding> {
    let policy = &side.log_of(old).policy;
    let is_typed = policy.has_typed_relations();
    let is_rejected = |edge: &&&Edge| side.records[edge.from].state == Some(State::Rejected);
    // A successor that cannot be resolved is another rule's finding, or lives elsewhere.
    let names_something_else = side
        .relations(old)
        .any(|(relation, target)| relation.verb == Verb::SupersededBy && target.record().is_none_or(|at| at == old.at));
    let is_replaced_piecemeal = side.graph.to(old.at, Verb::Amends).next().is_some();
    let explains = edges.is_empty() && points_onward(old);
    let is_unread =
        !old.document.is_read_in_full() && old.document.frontmatter.is_none() || old.document.has_invalid_frontmatter();
    if edges.iter().any(|edge| !is_rejected(&edge))
        || names_something_else
        || is_unread
        || !is_typed && (is_replaced_piecemeal || explains)
    {
        return None;
    }
    let help = match is_typed {
        true => format!("add `supersedes: [{}]` to its successor; if there is none, it is `deprecated`", old.label),
        false => "write `Superseded by` and a link to its successor; if there is none, it is deprecated".to_owned(),
    };
    let rejected = edges.iter().find(is_rejected).map(|edge| &side.records[edge.from]);
    let message = match rejected {
        Some(new) => format!("{} is superseded by {}, which was rejected", old.label, new.label),
        None => format!("{} is superseded, but no record is named as its successor", old.label),
    };
    let finding = Finding::on(old, old.status_place().span, message).help(help);
    Some(rejected.into_iter().fold(finding, |finding, new| {
        finding
            .related(new.status_place(), "rejected here")
            .help("restore this record's earlier status, or name another successor")
    }))
}

/// Whether the record tells its reader where to go next, in words that are not read as a relation.
fn points_onward(old: &Record) -> bool {
    let document = &old.document;
    let is_pointer = |word: &str| ["by", "see", "into", "favor", "favour"].contains(&word);
    let in_status = document
        .status()
        .is_some_and(|status| words::split(&status.text).count() > 4 && words::split(&status.text).any(is_pointer));
    let cites = |text: &str| {
        text.contains("](") || text.match_indices("ADR").any(|(at, _)| Written::read(&text[at..]).is_some())
    };
    let header_end = document.section_on(Topic::Context).map_or(0, |at| document.headings[at].span().start);
    let is_field = |span: &Span| {
        document.fields.iter().any(|field| document.text.whole_lines(span).contains(&field.label_span.start))
    };
    in_status
        || document.body.blocks.iter().any(|block| {
            let source = &document.text[block.span()];
            cites(source)
                && (block.span().end <= header_end && !is_field(&block.span()) && !source.starts_with("Supersedes")
                    || source.starts_with("Superseded by"))
        })
}
