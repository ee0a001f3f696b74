//! Edits to a text that leave every other byte as it is.

use super::span::Span;
use super::text::Text;

/// Text that replaces a span of one file. The proof of a write refuses one that loses a word without saying so.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Splice {
    pub span: Span,
    pub text: String,
    pub order: InsertOrder,
    /// The words that are meant to go.
    pub replaced: String,
    /// Whether other words may go too. The command then prints what it took out.
    pub is_announced: bool,
}

/// Where an insertion goes when an earlier one is at the same place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InsertOrder {
    After,
    Before,
    /// The splice reshapes its surroundings, so another that touches it must be worked out anew.
    Alone,
}

impl Splice {
    pub fn new(span: Span, text: impl Into<String>) -> Splice {
        Splice { span, text: text.into(), order: InsertOrder::After, replaced: String::new(), is_announced: false }
    }

    /// Names words that are meant to go: a state, a number, a link's target, a lone "None" or generated text.
    pub fn replacing(self, words: &str) -> Splice {
        Splice { replaced: format!("{} {words}", self.replaced), ..self }
    }

    pub fn announced(self) -> Splice {
        Splice { is_announced: true, ..self }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Splice {
        Splice::new(at..at, text)
    }
}

/// The splices for the whole file, of those that were worked out on `text`, which may be a part of it.
pub fn in_file(text: &Text, splices: Vec<Splice>) -> Vec<Splice> {
    splices.into_iter().map(|splice| Splice { span: text.in_file(&splice.span), ..splice }).collect()
}

/// The splices in the order that they are applied, without repeats.
pub fn in_order(mut splices: Vec<Splice>) -> Vec<Splice> {
    let goes_before: Vec<Splice> = splices.extract_if(.., |splice| splice.order == InsertOrder::Before).collect();
    splices.splice(0..0, goes_before.into_iter().rev());
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
    splices.dedup();
    splices
}

/// Applies splices in order of position. A repeat, or one that overlaps an earlier one, is left out.
pub fn apply(text: &str, splices: Vec<Splice>) -> String {
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for splice in in_order(splices) {
        if let (Some(kept), Some(_)) = (text.get(done..splice.span.start), text.get(splice.span.clone())) {
            result.push_str(kept);
            result.push_str(&splice.text);
            done = splice.span.end;
        }
    }
    result + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_splices_are_left_out() {
        let splices = vec![Splice::new(1..3, "X"), Splice::new(2..4, "Y"), Splice::insert(5, "!")];
        assert_eq!(apply("abcde", splices), "aXde!");
    }
}
