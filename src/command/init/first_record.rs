//! The record that a new log starts with. It decides what the log's settings ask of people.

use crate::command::new::{GivenText, Request};
use crate::config::{Pattern, Policy};
use crate::document::State;

const CONTEXT: &str =
    "The reasons for a design fade faster than its code, and people who join later cannot tell intent from accident.";
const DECISION: &str = "We record each significant decision in this log, and replace a settled record with a new one \
    instead of rewriting it.";
const CONSEQUENCES: [&str; 2] = [
    "Positive: the reasons are kept beside the code and reviewed with it.",
    "Negative, accepted: each significant change takes some writing.",
];
const COSTS_OF_DATED_NAMES: [&str; 2] = [
    "Negative, accepted: a record is named by its date and title, so it has no short id to cite.",
    "Negative, accepted: adr-tools' `adr new` must not be run here, because it takes the year for a number.",
];
const PEOPLE_ONLY: &str = "We let only people write or move records; a tool may point out a decision, and no more.";
const COST_OF_PEOPLE_ONLY: &str =
    "Negative, accepted: a decision that a tool notices goes unrecorded unless a person acts on it.";

pub fn request(policy: Option<&Policy>) -> Request {
    let mut decision = vec![DECISION.to_owned()];
    let mut consequences = CONSEQUENCES.to_vec();
    if policy.and_then(|policy| policy.filename.first()).is_some_and(Pattern::has_date) {
        consequences.extend(COSTS_OF_DATED_NAMES);
    }
    if policy.is_some_and(|policy| policy.people_only) {
        decision.push(PEOPLE_ONLY.to_owned());
        consequences.push(COST_OF_PEOPLE_ONLY);
    }
    let content = GivenText {
        context: vec![CONTEXT.to_owned()],
        decision,
        consequences: consequences.into_iter().map(|text| (None, text.to_owned())).collect(),
        ..GivenText::default()
    };
    Request::new("Keep a decision log".to_owned(), State::Accepted, content)
}
