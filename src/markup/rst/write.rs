//! Writes reStructuredText.

use super::adornment::Adornment;
use super::marks::MarkKind;
use super::read::RstReader;
use super::{RestructuredText, lines, marks};
use crate::base::{Span, paths};
use crate::markup::links::{decode, is_url};
use crate::markup::write::hang;
use crate::markup::{FieldForm, Read, Write};

/// The underlines for levels that a document does not have yet.
const MARKS: [char; 8] = ['=', '-', '~', '^', '"', '\'', '+', '.'];
/// Shows as nothing, and lets inline markup touch a word.
const JOINT: &str = "\\ ";

impl Write for RestructuredText {
    fn escape(&self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        for (at, c) in text.char_indices() {
            let rest = &text[at + c.len_utf8()..];
            let is_special = match c {
                '\\' | '*' | '`' | '|' => true,
                '_' => !rest.starts_with(char::is_alphanumeric),
                ':' => rest == ":",
                _ => false,
            };
            escaped.extend(is_special.then_some('\\').into_iter().chain([c]));
        }
        if lines::bullet(&escaped).is_some() && text.len() > 1 || opens_block(&escaped) {
            escaped.insert(0, '\\');
        }
        escaped
    }

    fn code(&self, text: &str) -> String {
        if text.contains("``") || text.is_empty() || text.trim() != text {
            return self.escape(text);
        }
        format!("``{text}``")
    }

    /// A destination without an extension names a document, as Sphinx does. Any other link is anonymous, because two
    /// named links with one label clash.
    fn link(&self, inline: &str, destination: &str) -> String {
        // Markup does not nest.
        let label = self.plain(inline).replace('\\', "\\\\").replace('`', "\\`").replace('<', "\\<");
        if names_document(destination) {
            return format!(":doc:`{label} <{}>`", decode(destination));
        }
        match destination.strip_suffix('_') {
            Some(rest) => format!("`{label} <{rest}\\_>`__"),
            None => format!("`{label} <{destination}>`__"),
        }
    }

    fn heading(&self, level: u8, inline: &str, document: &str) -> String {
        let mut styles = RstReader::read_all(document).styles;
        for mark in MARKS {
            if styles.iter().all(|style| style.mark != mark) {
                styles.push(Adornment { mark, has_overline: false });
            }
        }
        styles[usize::from(level).clamp(1, styles.len()) - 1].adorn(inline)
    }

    fn field(&self, form: FieldForm, label: &str, inline: &str, document: &str) -> String {
        match form {
            FieldForm::Native => format!(":{label}: {}", hang(inline, "   ")),
            FieldForm::Bold => format!("**{label}:** {inline}"),
            FieldForm::Bullet => self.list_item(1, &format!("{label}: {inline}")),
            FieldForm::Table => format!("* - {label}\n  - {inline}"),
            FieldForm::Section => format!("{}\n\n{inline}", self.heading(2, label, document)),
            FieldForm::Plain | FieldForm::Frontmatter => format!("{label}: {inline}"),
        }
    }

    fn comment(&self, text: &str) -> String {
        format!(".. {}", hang(text, "   "))
    }

    fn quote(&self, inline: &str) -> String {
        format!(".. note:: {}", hang(inline, "   "))
    }

    /// A literal block, since docutils warns of a language that it cannot highlight.
    fn code_block(&self, _language: &str, text: &str) -> String {
        format!("::\n\n   {}", hang(text.trim_end_matches('\n'), "   "))
    }

    /// Roles, links and emphasis stay. Bare backticks are Markdown's code, and a star that opens nothing is text.
    fn prose(&self, text: &str) -> String {
        let convert = |paragraph: &str| {
            let (mut source, mut done) = (String::new(), 0);
            for marked in marks::Marks::new(paragraph) {
                source += &escape_stars(paragraph, done..marked.outer.start);
                match marked.kind {
                    MarkKind::Role(name) if name.is_empty() => source += &self.code(&paragraph[marked.inner]),
                    _ => source += &paragraph[marked.outer.clone()],
                }
                done = marked.outer.end;
            }
            source + &escape_stars(paragraph, done..paragraph.len())
        };
        // What is indented may be a literal block.
        let paragraphs =
            text.split("\n\n").map(|text| if text.starts_with(' ') { text.to_owned() } else { convert(text) });
        paragraphs.collect::<Vec<_>>().join("\n\n")
    }

    fn gap_above_sublist(&self) -> &'static str {
        "\n\n"
    }

    fn append(&self, source: &mut String, inline: &str) {
        let opens_in_word = inline.starts_with("``") && source.ends_with(|c| !marks::may_precede(c));
        let closes_in_word = source.ends_with("``") && inline.starts_with(|c| !marks::may_follow(c));
        source.extend([if opens_in_word || closes_in_word { JOINT } else { "" }, inline]);
    }
}

/// `text[span]` with a backslash before each star that is no bullet and has none yet.
fn escape_stars(text: &str, span: Span) -> String {
    let mut escaped = String::new();
    for (at, c) in text[span.clone()].char_indices().map(|(at, c)| (span.start + at, c)) {
        let is_bullet =
            text[at..].starts_with("* ") && text[..at].rsplit('\n').next().is_some_and(|line| line.trim().is_empty());
        escaped.extend((c == '*' && !is_bullet && !text[..at].ends_with('\\')).then_some('\\').into_iter().chain([c]));
    }
    escaped
}

fn opens_block(text: &str) -> bool {
    lines::opens_with(text, "..") || lines::opens_with(text, ">>>") || lines::field_name(text).is_some()
}

fn names_document(destination: &str) -> bool {
    let has_extension = paths::extension(destination).starts_with(|c: char| c.is_ascii_alphabetic())
        && !paths::extension(destination).contains('-');
    !has_extension && !is_url(destination) && !destination.contains(['#', '?']) && !destination.ends_with(['/', '.'])
}
