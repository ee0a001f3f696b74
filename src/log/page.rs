//! A document at a path, with where each of its links leads.

use std::sync::Arc;

use super::{Destination, links};
use crate::base::{Place, Span};
use crate::document::Document;
use crate::markup::Link;
use crate::snapshot::Snapshot;

/// A document at a path, with where each of its links leads.
#[derive(Clone)]
pub struct Page {
    pub path: String,
    pub document: Arc<Document>,
    pub destinations: Vec<Destination>,
}

impl Page {
    pub fn new(snapshot: &Snapshot, path: &str, document: Arc<Document>) -> Page {
        Page { path: path.to_owned(), destinations: links::resolve_all(snapshot, path, &document), document }
    }

    pub fn place(&self, span: Span) -> Place {
        Place::new(&self.path, &self.document.text, span)
    }

    pub fn headline(&self) -> Place {
        self.place(self.document.headline())
    }

    pub fn links(&self) -> impl Iterator<Item = (&Link, &Destination)> {
        self.document.body.links.iter().zip(&self.destinations)
    }
}
