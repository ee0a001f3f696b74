//! What a view's kind of file means for it: how text is escaped, and which differences are a formatter's.

use crate::base::paths;
use crate::markup::rows::EMPHASIS_MARKS;
use crate::markup::{Markup, Syntax};
use crate::template::{self, Escape};
use crate::yaml;

/// Stands for a bar in a record's text, until it is known whether its line is a table's row. Unicode keeps this code
/// for a program's own use.
const HELD_BAR: &str = "\u{fdd0}";
const BAR: &str = "|";
/// Goes before a value that would open a block, until it is known whether the value starts its line.
const HELD_START: char = '\u{fdd1}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markup(Markup),
    Data,
    Html,
    Plain,
}

impl Format {
    pub fn of(path: &str) -> Format {
        match paths::extension(path).to_ascii_lowercase().as_str() {
            "json" | "jsonl" | "yml" | "yaml" => Format::Data,
            "html" | "htm" | "xml" | "svg" => Format::Html,
            _ => Markup::of(path).map_or(Format::Plain, Format::Markup),
        }
    }

    pub fn escape(self) -> Escape {
        match self {
            Format::Markup(markup) => Escape::Text(Box::new(move |text| {
                let source = hold_bars(markup.syntax().escape(text));
                if markup.syntax().at_line_start(&source) == source { source } else { format!("{HELD_START}{source}") }
            })),
            Format::Data => Escape::Json,
            Format::Html => Escape::Text(Box::new(template::escape_html)),
            Format::Plain => Escape::Text(Box::new(str::to_owned)),
        }
    }

    /// Puts the held bars back: escaped on a line that has cells, and bare on any other.
    pub fn finish(self, output: String) -> String {
        let Format::Markup(markup) = self else { return output };
        let syntax = markup.syntax();
        let mut pieces = output.split(HELD_START);
        let mut output = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            let line = output.rsplit('\n').next().unwrap_or("");
            let starts_block = line.split(' ').all(is_block_mark) && (line.is_empty() || line.ends_with(' '));
            output += &if starts_block { syntax.at_line_start(piece) } else { piece.to_owned() };
        }
        let in_cell = syntax.cell(BAR);
        let lines = output.split_inclusive('\n');
        lines.map(|line| line.replace(HELD_BAR, if syntax.cell(line) == line { BAR } else { &in_cell })).collect()
    }

    /// Whether the two texts differ only in what a formatter would change.
    pub fn agree(self, written: &str, wanted: &str) -> bool {
        if written == wanted {
            return true;
        }
        match self {
            Format::Markup(markup) => read_alike(markup.syntax(), written, wanted),
            Format::Data => {
                filled_lines(written).eq(filled_lines(wanted)) || data(wanted).is_some_and(|a| data(written) == Some(a))
            }
            Format::Html | Format::Plain => written.split_whitespace().eq(wanted.split_whitespace()),
        }
    }
}

/// Whether a word is the mark of a list's item or of a quotation.
fn is_block_mark(word: &str) -> bool {
    word.chars().all(|c| "-+*>".contains(c)) || word.trim_start_matches(char::is_numeric) == "."
}

pub fn hold_bars(source: String) -> String {
    if source.contains(BAR) { source.replace(BAR, HELD_BAR) } else { source }
}

/// A template may say things that `meaning` passes over: by emphasis, by a heading's level, or in a comment.
fn read_alike(syntax: &dyn Syntax, written: &str, wanted: &str) -> bool {
    let levels = |source: &str| -> Vec<u8> {
        syntax.parse(source, 0..source.len()).headlines.iter().map(|headline| headline.level).collect()
    };
    letters_and_marks(written).eq(letters_and_marks(wanted))
        && syntax.meaning(written) == syntax.meaning(wanted)
        && levels(written) == levels(wanted)
}

/// The letters, and the marks of emphasis that touch a word. Formatters swap one such mark for the other.
fn letters_and_marks(source: &str) -> impl Iterator<Item = char> {
    let words = source.split(|c: char| c.is_whitespace() || BAR.contains(c));
    words.filter(|word| word.contains(char::is_alphanumeric)).flat_map(str::chars).filter_map(|c| match c {
        _ if EMPHASIS_MARKS.contains(&c) => Some(EMPHASIS_MARKS[0]),
        _ => (c.is_alphabetic() || c == '~').then_some(c),
    })
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty())
}

fn data(text: &str) -> Option<serde_json::Value> {
    serde_json::from_str(text).ok().or_else(|| yaml::typed(text, 0..text.len()).ok())
}
