//! What an allowance, a flag or a comment lets through.

use std::fmt;

use crate::base::{ItemKind, RuleId};

/// A whole rule, or one of a team's checks as `house-rule/NAME`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Waiver {
    pub rule: RuleId,
    pub check: Option<String>,
}

/// What an entry under `allow` lets through.
#[derive(Debug, Clone)]
pub enum Allowed {
    Findings(Waiver),
    Items(ItemKind),
}

impl Waiver {
    /// Reads `RULE` or `house-rule/NAME`. The error says what to write instead.
    pub fn parse(name: &str) -> Result<Waiver, String> {
        match name.split_once('/') {
            None => RuleId::parse(name).map(Waiver::from),
            Some((rule, check)) if rule == RuleId::HouseRule.name() => {
                Ok(Waiver { rule: RuleId::HouseRule, check: Some(check.to_owned()) })
            }
            Some(_) => Err(format!("one of a log's checks is written `{}/NAME`", RuleId::HouseRule)),
        }
    }

    pub fn covers(&self, rule: Option<RuleId>, check: Option<&str>) -> bool {
        rule == Some(self.rule) && (self.check.is_none() || self.check.as_deref() == check)
    }
}

impl From<RuleId> for Waiver {
    fn from(rule: RuleId) -> Waiver {
        Waiver { rule, check: None }
    }
}

impl fmt::Display for Waiver {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.check {
            Some(check) => write!(formatter, "{}/{check}", self.rule),
            None => self.rule.fmt(formatter),
        }
    }
}

/// What is waived for one run.
#[derive(Debug, Clone, Default)]
pub struct Waivers(pub Vec<Waiver>);

impl Waivers {
    /// Whether the whole rule is waived.
    pub fn contains(&self, rule: &RuleId) -> bool {
        self.0.iter().any(|waiver| waiver.covers(Some(*rule), None))
    }

    pub fn with(&self, rules: impl IntoIterator<Item = RuleId>) -> Waivers {
        Waivers(self.0.iter().cloned().chain(rules.into_iter().map(Waiver::from)).collect())
    }
}
