use super::{Context, Finding, Mode, Rule};
use foldhash::HashMap;

use crate::base::{RuleId, Splice, phrasing, words};
use crate::config::Metadata;
use crate::document::{Reading, State, Status, Target, Verb, vocabulary};
use crate::edit::Fix;
use crate::log::{Log, LogId, Record};
use crate::markup::Carrier;

pub static RULE: Rule = Rule {
    id: RuleId::BadStatus,
    mode: Mode::Always,
    level: "error for a typo, template text or a word outside `states`; otherwise warning",
    finds: "A status that is a typo of a state, a template's text, or a word that hardly any other record uses.",
    why: "Indexes, filters and the other rules go by the state. A log's own words are fine once three records use \
        them, or `statuses` maps them.",
    given: super::ONE_RECORD,
    bad: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Acepted
",
    good: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
",
    check,
};

/// A word is a log's own once this many records use it.
const OWN_WORD_USES: usize = 3;

fn check(cx: &Context) -> Vec<Finding> {
    let mut uses: HashMap<(LogId, String), usize> = HashMap::default();
    for record in cx.after.records.iter().filter(|record| record.state.is_none()) {
        record
            .document
            .status()
            .into_iter()
            .for_each(|status| *uses.entry((record.log, status.word.to_lowercase())).or_default() += 1);
    }
    cx.each_record(|record, log| {
        let is_own_word = |status: &Status| {
            uses.get(&(record.log, status.word.to_lowercase())).is_some_and(|uses| *uses >= OWN_WORD_USES)
        };
        record.document.statuses.iter().enumerate().find_map(|(at, status)| match log.policy.state_of(status) {
            _ if log.policy.filler.as_ref() == Some(&status.word) => None,
            _ if status.reading == Reading::Template => Some(
                finding(record, log, status, "the status is still the template's text".to_owned()).detail("template"),
            ),
            // Prose in a later place is not a second status.
            None if at > 0 && typo_of(&status.word).is_none() => None,
            None if !is_listed(log, status) => unknown(record, log, status, is_own_word(status)),
            _ => against_declaration(record, log, status),
        })
    })
}

fn is_listed(log: &Log, status: &Status) -> bool {
    log.policy.states.iter().any(|state| {
        vocabulary::match_phrase(
            status.text.trim_start_matches(|c: char| !c.is_alphanumeric()),
            &state.to_lowercase().replace(['-', '_'], " "),
        )
        .is_some()
    })
}

fn typo_of(word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    // Short and foreign words lie one edit from too many honest ones.
    let spellings = State::ALL
        .iter()
        .flat_map(|state| state.spellings().iter().take(4))
        .filter(|known| known.len() >= 7 && known.is_ascii() && known.ends_with("ed"));
    spellings.copied().chain(["draft"]).find(|known| words::is_near_miss(&word, known))
}

fn finding(record: &Record, log: &Log, status: &Status, message: String) -> Finding {
    let states: Vec<&str> = if log.policy.states.is_empty() {
        State::ALL.map(State::name).to_vec()
    } else {
        log.policy.states.iter().map(String::as_str).collect()
    };
    let cased = states.into_iter().map(|state| log.policy.cased(state).unwrap_or(state.to_owned()));
    Finding::on(record, status.word_span.clone(), message)
        .detail(status.word.to_lowercase())
        .help(format!("write {}", phrasing::choices(cased)))
}

fn unknown(record: &Record, log: &Log, status: &Status, is_own_word: bool) -> Option<Finding> {
    let is_phrase = status.text.len() < 30 && status.text.starts_with(&status.word);
    let message = if is_phrase {
        format!("`{}` is not a state", phrasing::excerpt(&status.text))
    } else {
        format!("the status opens with `{}`, which is not a state", phrasing::excerpt(&status.word))
    };
    let found = finding(record, log, status, message);
    match typo_of(&status.word) {
        Some(state) => Some(found.help(format!(
            "did you mean `{}`?",
            if status.word.starts_with(char::is_uppercase) { words::capitalise(state) } else { state.to_owned() }
        ))),
        None if !log.policy.states.is_empty() => Some(found),
        None if is_own_word || !log.policy.learns => None,
        None => {
            let help = format!("{}, or give your word a meaning with `statuses` in .adrgate.yml", found.help);
            Some(found.warning().help(help))
        }
    }
}

fn against_declaration(record: &Record, log: &Log, status: &Status) -> Option<Finding> {
    let policy = &log.policy;
    let is_declared_place = match policy.metadata {
        Metadata::Frontmatter => status.carrier == Carrier::Frontmatter,
        Metadata::Bold => status.carrier == Carrier::Bold,
        Metadata::Section => status.carrier == Carrier::Section,
        Metadata::Any => true,
    };
    let word = phrasing::excerpt(&status.word);
    let is_old_spelling = status.carrier == Carrier::Section && word.eq_ignore_ascii_case("superceded");
    let links_successor = || {
        let mut relations = record.document.relations.iter();
        status.carrier == Carrier::Section
            && relations.any(|relation| {
                relation.verb == Verb::SupersededBy
                    && matches!(relation.target, Target::Link(_))
                    && status.span.contains(&relation.span.start)
            })
    };
    let found = |message: String| Some(finding(record, log, status, message));
    match policy.cased(&status.word).filter(|cased| *cased != status.word && !status.word.contains([' ', '-'])) {
        _ if !is_declared_place => None,
        _ if !(policy.states.is_empty()
            || is_listed(log, status)
            || is_old_spelling
            || policy.own_state(&status.text).is_some()) =>
        {
            found(format!("`{word}` is not one of this log's states"))
        }
        _ if policy.bare_status && status.is_bulleted => found("the state is written as a bullet".to_owned())
            .map(|found| found.help("write the state alone on its line, without the bullet")),
        _ if policy.bare_status
            && status.text != status.word
            && !policy.states.iter().any(|state| state.eq_ignore_ascii_case(&status.text))
            && !links_successor() =>
        {
            let successor = if policy.has_typed_relations() {
                "a successor lists this record under `supersedes`"
            } else {
                "a successor is written `Superseded by [Title](path)`"
            };
            let found = Finding {
                place: record.place(status.span.clone()),
                ..found("the status holds more than the state".to_owned())?
            };
            Some(found.help(format!("write only `{word}`; remarks belong in the body, and {successor}")))
        }
        Some(cased) => {
            let fix = Fix::edit(
                format!("write `{cased}`"),
                record,
                (record.document.text[status.word_span.clone()] == status.word)
                    .then(|| Splice::new(status.word_span.clone(), &cased)),
            );
            found(format!("the state `{word}` is in the wrong letter case"))
                .map(|found| found.help(format!("write `{cased}`")).fix(fix))
        }
        None => None,
    }
}
