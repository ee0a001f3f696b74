//! The verbs of relations, and their spellings.

use super::{keys, phrases};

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

impl Verb {
    #[rustfmt::skip]
    pub const ALL: [Verb; 10] = [
        Verb::Supersedes, Verb::SupersededBy, Verb::Amends, Verb::AmendedBy, Verb::DependsOn, Verb::DependedOnBy,
        Verb::Implements, Verb::ImplementedBy, Verb::Extends, Verb::Related,
    ];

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

    /// The same relation as its other end states it. A verb without an inverse is its own.
    pub fn inverse(self) -> Verb {
        let backward = Verb::INVERSES.iter().find(|(forward, _)| *forward == self).map(|(_, inverse)| *inverse);
        backward.or(self.forward()).unwrap_or(self)
    }

    /// The verb that `text` opens with, and the length of its spelling.
    pub fn opening(text: &str) -> Option<(Verb, usize)> {
        phrases::opening_verb(text)
    }

    /// The verb that a folded field key stands for.
    pub fn of_key(key: &str) -> Option<Verb> {
        keys::meaning(key).verb
    }
}
