//! What it takes to cut source into pieces and to put them together again, without reprinting it.

use super::{Block, Body, Link, Write};
use crate::base::{Span, Splice, Text};

pub trait Reflow: Write {
    /// The line across the page that sets a header off.
    fn divider(&self) -> &'static str;

    /// Whether every style, code span and link that opens in `inline` also closes in it.
    fn is_closed(&self, inline: &str) -> bool;

    /// Gives `link` this destination, written so that it still works once it is copied to another file.
    fn carry_link(&self, link: &Link, destination: &str) -> Splice;

    /// Whether an item from [`Write::list_item`] joins the list if it stands right under `line`.
    fn continues_list(&self, line: &str) -> bool {
        line.starts_with(&self.list_item(1, ""))
    }

    /// Gives each bullet from `start` on the marker that [`Write::list_item`] writes.
    fn unify_bullets(&self, text: &str, start: usize) -> Vec<Splice>;

    /// The inline source of a whole heading, on one line.
    fn heading_inline(&self, heading: &str) -> String;

    /// The stretches whose headings must stay together, because something opens before them and closes after.
    fn enclosures(&self, text: &str, body: &Body) -> Vec<Span>;

    /// The value of each field in a paragraph or an item, as inline source on one line. `labels` are in order.
    /// `None` where the block holds more than these fields, such as opening words, a number or a check box.
    fn field_values(&self, text: &Text, block: &Block, labels: &[Span]) -> Option<Vec<String>>;

    /// One paragraph that shows each of `lines` on a line of its own. It ends with a line end.
    fn stack(&self, lines: &[String]) -> String;
}
