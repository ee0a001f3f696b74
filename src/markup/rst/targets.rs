//! Joins references such as `name_` to the targets that define them, which may stand anywhere in the document.

use foldhash::HashMap;

use super::lines::{self, RstLine};
use crate::base::Span;
use crate::base::phrasing::{joined_on_one_line, one_line};
use crate::markup::{Link, LinkKind};

/// How many targets may pass a reference on, as `.. _a: b_` does.
const MAX_HOPS: usize = 8;
/// Each reference gets a copy of its destination, so a longer one is not followed.
const MAX_DESTINATION: usize = 2048;

#[derive(Default)]
pub struct Targets {
    all: Vec<HyperlinkTarget>,
    named: HashMap<String, usize>,
    anonymous: Vec<usize>,
    /// Positions among the links. Until it is resolved, such a link is a label that has the name as its destination.
    pub named_references: Vec<usize>,
    pub anonymous_references: Vec<usize>,
}

struct HyperlinkTarget {
    /// Empty where it marks a place in this document.
    destination: String,
    span: Span,
    is_used: bool,
}

impl Targets {
    pub fn define(&mut self, name: &str, destination: &[RstLine]) {
        self.named.entry(key(name)).or_insert(self.all.len());
        self.add(destination);
    }

    pub fn define_anonymous(&mut self, destination: &[RstLine]) {
        self.anonymous.push(self.all.len());
        self.add(destination);
    }

    /// `` `name <destination>`_ `` defines its name as well.
    pub fn define_by(&mut self, link: &Link) {
        self.named.entry(key(&link.label)).or_insert(self.all.len());
        let (destination, span) = (link.destination.clone(), link.destination_span.clone());
        self.all.push(HyperlinkTarget { destination, span, is_used: true });
    }

    fn add(&mut self, lines: &[RstLine]) {
        let written = joined_on_one_line(lines.iter().map(|line| line.text));
        let destination = if alias(&written).is_some() { written } else { address(&written) };
        self.all.push(HyperlinkTarget { destination, span: lines::span_of(lines), is_used: false });
    }

    pub fn resolve(mut self, links: &mut Vec<Link>) {
        for at in std::mem::take(&mut self.named_references) {
            if let Some(&target) = self.named.get(&key(&links[at].destination)) {
                self.point(&mut links[at], target);
            }
        }
        let anonymous = std::mem::take(&mut self.anonymous);
        for (at, target) in std::mem::take(&mut self.anonymous_references).into_iter().zip(anonymous) {
            self.point(&mut links[at], target);
        }
        // A move must rewrite the unused targets too, though no reader sees them.
        for target in self.all {
            if !target.is_used && !target.destination.is_empty() && alias(&target.destination).is_none() {
                links.push(Link { is_shown: false, ..Link::bare(&target.destination, target.span) });
            }
        }
    }

    fn point(&mut self, link: &mut Link, mut at: usize) {
        for _ in 0..MAX_HOPS {
            let target = &mut self.all[at];
            if target.destination.is_empty() || target.destination.len() > MAX_DESTINATION {
                return;
            }
            let Some(name) = alias(&target.destination) else {
                target.is_used = true;
                link.destination.clone_from(&target.destination);
                link.destination_span = target.span.clone();
                link.kind = LinkKind::Path;
                return;
            };
            let Some(&next) = self.named.get(&key(name)) else { return };
            at = next;
        }
    }
}

/// The name in a destination such as `other_`, which leads wherever that target does.
pub fn alias(destination: &str) -> Option<&str> {
    let name = destination.strip_suffix('_')?;
    (!name.ends_with('\\') && !name.contains("://")).then(|| name.trim_matches('`'))
}

/// An address may be broken over lines, so only an escaped space is part of it.
pub fn address(written: &str) -> String {
    let mut address = String::with_capacity(written.len());
    let mut chars = written.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => address.extend(chars.next()),
            _ if c.is_whitespace() => {}
            _ => address.push(c),
        }
    }
    if address.contains('@') && !address.contains([':', '/']) && !address.contains("@2x") {
        address.insert_str(0, "mailto:");
    }
    address
}

fn key(name: &str) -> String {
    one_line(&name.replace('\\', "")).to_lowercase()
}
