use super::{Mode, Rule};
use crate::base::{Level, RuleId};

pub static RULE: Rule = Rule {
    id: RuleId::UnusedAllow,
    mode: Mode::Always,
    level: Level::Warning,
    levels: "warning",
    finds: "A waiver under `allow`, or in a record, that matches no finding, old or new.",
    why: "It would silently let the next such fault through. Waivers for rules about a change or about \
        citations are not judged.",
    given: super::ONE_RECORD,
    example: "\
==> adr/0002-use-kafka.md <==
# Use Kafka

Status: Accepted
Date: 2024-02-29
[bad] <!-- adrgate: allow bad-date Imported as it was. -->
",
    // Only the checker knows what the other rules found, so it reports these itself.
    check: |_| Vec::new(),
};
