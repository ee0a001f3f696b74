//! Marks in a document's body that rules look for.

use super::Document;
use crate::base::{Span, words};
use crate::markup::{Block, BlockKind};

const INFERRED: &str = "(inferred)";

impl Document {
    /// What one of the body's comments says, without its marks or the space around it.
    pub fn comment_text(&self, comment: &Span) -> &str {
        self.syntax().comment_text(&self.text[comment.clone()])
    }

    /// The rule names in comments that say `adrgate: allow RULE reason`, each with its comment.
    pub fn allowances(&self) -> impl Iterator<Item = (&str, Span)> {
        self.body.comments.iter().flat_map(|comment| {
            let names = allowed_names(self.comment_text(comment)).unwrap_or("");
            names.split(',').filter(|name| !name.is_empty()).map(|name| (name, comment.clone()))
        })
    }

    /// The bullets that are marked as an unconfirmed claim.
    pub fn inferred_bullets(&self) -> impl Iterator<Item = Span> {
        let listed = self.body.blocks.iter().filter(|block| block.depth > 0 && block.kind != BlockKind::Code);
        listed.map(Block::span).filter(|span| self.ends_as_inferred(span))
    }

    /// Lines that were meant as headings, but are shown as text.
    pub fn false_headings(&self) -> impl Iterator<Item = Span> {
        let is_false = |span: &Span| self.syntax().is_false_heading(&self.text[span.clone()]);
        let paragraphs = self.body.blocks.iter().filter(|block| block.kind == BlockKind::Paragraph);
        // The paragraph is asked first, since finding a line indexes the whole text.
        paragraphs.map(Block::span).filter(is_false).map(|span| self.text.line_at(span.start)).filter(is_false)
    }

    /// Whether a block's last word is an emphasised `(inferred)`.
    fn ends_as_inferred(&self, block: &Span) -> bool {
        if !self.text[block.clone()].contains(INFERRED) {
            return false;
        }
        let body = self.syntax().parse(&self.text, block.clone());
        let last = body.passages.last().and_then(|passage| passage.whole().runs().last());
        last.is_some_and(|(run, words)| words.text() == INFERRED && run.is_emphasised() && run.outer.end == block.end)
    }
}

/// `a,b` in `adrgate: allow a,b: the reason`.
fn allowed_names(comment: &str) -> Option<&str> {
    let order = comment.strip_prefix("adrgate:")?.trim_start();
    let names = words::strip_prefix_ignore_case(order, "allow ")?.split_whitespace().next()?;
    Some(names.trim_end_matches(':'))
}
