//! The verbs of relations, and their spellings.

use super::{keys, phrases};
use crate::base::named_enum;

named_enum! {
    /// A verb's name serves as a frontmatter key, and as an edge of the graph.
    Verb {
        Supersedes = "supersedes",
        SupersededBy = "superseded-by",
        Amends = "amends",
        AmendedBy = "amended-by",
        DependsOn = "depends-on",
        DependedOnBy = "depended-on-by",
        Implements = "implements",
        ImplementedBy = "implemented-by",
        Extends = "extends",
        Related = "related",
    }
}

impl Verb {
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

    /// The verb for a relation to only a part of a record. To supersede a part is to amend.
    pub fn narrowed(self) -> Verb {
        match self {
            Verb::Supersedes => Verb::Amends,
            Verb::SupersededBy => Verb::AmendedBy,
            _ => self,
        }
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
