//! How a markup writes the parts of a document.

/// How a field is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FieldForm {
    Frontmatter,
    /// The markup's own syntax for a field, such as `:Status: Accepted`.
    Native,
    Bold,
    Plain,
    Bullet,
    Table,
    Section,
}

/// Each result is source in the markup, with `\n` for line ends and none at its end. An argument that is called
/// `text` is plain text. One that is called `inline` is source already, such as what [`Write::escape`] gave.
pub trait Write {
    /// Source that shows exactly `text`.
    fn escape(&self, text: &str) -> String;

    fn code(&self, text: &str) -> String;

    /// `destination` is a URL, or an encoded path from the file that is being written.
    fn link(&self, inline: &str, destination: &str) -> String;

    /// Level 1 is the title. `document` is the source that the heading joins, whose style it follows.
    fn heading(&self, level: u8, inline: &str, document: &str) -> String;

    /// `depth` counts from 1. Further lines of `inline` stay in the item.
    fn list_item(&self, depth: u8, inline: &str) -> String {
        let indent = "  ".repeat(depth.saturating_sub(1).into());
        format!("{indent}- {}", hang(inline, &format!("{indent}  ")))
    }

    /// A field in the body. A table's is one row, with `inline` from [`super::Rows::cell`], and a section's is the whole section.
    fn field(&self, form: FieldForm, label: &str, inline: &str, document: &str) -> String;

    /// A comment that stands on its own line.
    fn comment(&self, text: &str) -> String;

    fn quote(&self, inline: &str) -> String;

    fn code_block(&self, language: &str, text: &str) -> String;

    /// What parts an item from a list that is nested in it.
    fn gap_above_sublist(&self) -> &'static str {
        "\n"
    }

    /// Adds `inline` to `source`, so that marks at the seam still count.
    fn append(&self, source: &mut String, inline: &str) {
        source.push_str(inline);
    }

    /// Paragraphs that someone typed on the command line, in this markup as far as they know it.
    fn prose(&self, text: &str) -> String {
        text.to_owned()
    }

    /// `source`, so that it opens no heading, list or quote where it starts a line.
    fn at_line_start(&self, source: &str) -> String {
        source.to_owned()
    }

    /// A title that someone typed on the command line. Pairs of backticks mark code, and all else is text.
    fn typed(&self, text: &str) -> String {
        if text.matches('`').count() % 2 == 1 {
            return self.escape(text);
        }
        let mut source = String::new();
        for (at, piece) in text.split('`').enumerate() {
            self.append(&mut source, &if at % 2 == 1 { self.code(piece) } else { self.escape(piece) });
        }
        source
    }
}

/// `text` with each line but the first indented.
pub(super) fn hang(text: &str, indent: &str) -> String {
    let mut hung = String::with_capacity(text.len());
    for (at, line) in text.split('\n').enumerate() {
        match line {
            _ if at == 0 => hung.push_str(line),
            "" => hung.push('\n'),
            _ => hung.extend(["\n", indent, line]),
        }
    }
    hung
}
