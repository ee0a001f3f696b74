//! The verbs of relations, and their spellings.

use super::prose::match_any;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verb {
    Supersedes,
    SupersededBy,
    Amends,
    AmendedBy,
    DependsOn,
    DependedOnBy,
    Implements,
    ImplementedBy,
    Extends,
    Related,
}

/// Longer phrases stand before the shorter ones that they start with.
#[rustfmt::skip]
const VERBS: &[(Verb, &[&str])] = &[
    (Verb::AmendedBy, &[
        "amended by", "amended in part by", "superseded in part by", "superceded in part by", "partly superseded by",
        "partially superseded by", "partially superceded by", "superseded partially by", "partially replaced by",
        "parcialmente reemplazado por", "partiellement remplacé par", "teilweise ersetzt durch",
    ]),
    (Verb::Amends, &["amends in part", "amends", "supersedes in part", "partly supersedes", "partially supersedes"]),
    (Verb::SupersededBy, &[
        "superseded by", "superceded by", "replaced by", "reemplazado por", "reemplazada por", "sustituido por", "sustituida por",
        "remplacé par", "remplacée par", "ersetzt durch", "abgelöst durch", "substituído por", "substituída por", "supersedido por",
        "superado por",
    ]),
    (Verb::Supersedes, &["supersedes", "supercedes", "replaces", "reemplaza a", "sustituye a", "remplace", "substitui"]),
    (Verb::DependsOn, &["depends on"]),
    (Verb::DependedOnBy, &["depended on by"]),
    (Verb::Implements, &["implements"]),
    (Verb::ImplementedBy, &["implemented by"]),
    (Verb::Extends, &["extends", "builds on"]),
    (Verb::Related, &["related adrs", "related adr", "related decisions", "related to", "relates to", "related"]),
];

impl Verb {
    /// As a frontmatter key or an edge of the graph.
    pub fn name(self) -> &'static str {
        match self {
            Verb::Supersedes => "supersedes",
            Verb::SupersededBy => "superseded-by",
            Verb::Amends => "amends",
            Verb::AmendedBy => "amended-by",
            Verb::DependsOn => "depends-on",
            Verb::DependedOnBy => "depended-on-by",
            Verb::Implements => "implements",
            Verb::ImplementedBy => "implemented-by",
            Verb::Extends => "extends",
            Verb::Related => "related",
        }
    }

    pub const INVERSES: [(Verb, Verb); 4] = [
        (Verb::Supersedes, Verb::SupersededBy),
        (Verb::DependsOn, Verb::DependedOnBy),
        (Verb::Implements, Verb::ImplementedBy),
        (Verb::Amends, Verb::AmendedBy),
    ];

    /// For `superseded-by`, `supersedes`; for a verb that is already forward, nothing.
    pub fn forward(self) -> Option<Verb> {
        Verb::INVERSES.iter().find(|(_, inverse)| *inverse == self).map(|(forward, _)| *forward)
    }

    /// The verb that `text` opens with, and the length of its spelling.
    pub fn opening(text: &str) -> Option<(Verb, usize)> {
        VERBS.iter().find_map(|(verb, phrases)| Some((*verb, match_any(text, phrases)?)))
    }

    /// The verb that a folded field key stands for.
    pub fn of_key(key: &str) -> Option<Verb> {
        let spells = |phrase: &&str| phrase.bytes().filter(|byte| *byte != b' ').eq(key.bytes());
        VERBS.iter().find(|(_, phrases)| phrases.iter().any(spells)).map(|(verb, _)| *verb)
    }
}
