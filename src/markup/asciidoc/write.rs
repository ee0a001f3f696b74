//! Writes AsciiDoc.

use super::escape::escape;
use super::links::is_asciidoc;
use super::{AsciiDoc, line};
use crate::markup::links::path::path_part;
use crate::markup::{FieldForm, Write};

/// The name of the attribute for a field.
pub fn attribute_name(label: &str) -> String {
    label.to_lowercase().replace(' ', "-")
}

impl Write for AsciiDoc {
    fn escape(&self, text: &str) -> String {
        escape(text)
    }

    fn code(&self, text: &str) -> String {
        let escaped = escape(text);
        if text.is_empty() || text.contains('`') || text.trim() != text {
            return escaped;
        }
        // Between backticks alone, these would still become arrows, dashes and the like.
        let is_typeset = ["->", "=>", "<-", "<=", "--", "...", "'", "("].iter().any(|marks| text.contains(marks));
        if (is_typeset || escaped != text) && !text.contains(['+', ']']) {
            return format!("`+{text}+`");
        }
        format!("`{escaped}`")
    }

    fn typed(&self, text: &str) -> String {
        let pieces: Vec<&str> = text.split('`').collect();
        if pieces.len().is_multiple_of(2) {
            return escape(text);
        }
        let mut source = escape(pieces[0]);
        for pair in pieces[1..].chunks(2) {
            let (code, after) = (self.code(pair[0]), escape(pair[1]));
            // Single backticks mark code only at the edges of words.
            let touches = |c: char| line::is_word(c) || ";:}\"'".contains(c);
            let is_joined = source.ends_with(touches) || after.starts_with(|c| touches(c) && !";:".contains(c));
            let mark = if is_joined && code.starts_with('`') { "`" } else { "" };
            source.extend([mark, &code, mark, &after]);
        }
        source
    }

    fn link(&self, inline: &str, destination: &str) -> String {
        // With `=` in it, a label is read as a list of attributes.
        let label = if inline.contains("`+") { inline.to_owned() } else { inline.replace('=', "&#61;") };
        let opening = if destination.contains("://") {
            ""
        } else if is_asciidoc(path_part(destination)) {
            "xref:"
        } else {
            "link:"
        };
        format!("{opening}{destination}[{label}]")
    }

    fn heading(&self, level: u8, inline: &str, document: &str) -> String {
        let first = document.lines().find(|line| line::heading(line).is_some());
        let mark = if first.is_some_and(|heading| heading.starts_with('#')) { '#' } else { '=' };
        let marks = mark.to_string().repeat(level.into());
        // Marks at the end would be read as the heading's closing ones.
        let guard = if inline.ends_with(&format!(" {marks}")) { "{empty}" } else { "" };
        format!("{marks} {inline}{guard}")
    }

    fn list_item(&self, depth: u8, inline: &str) -> String {
        format!("{} {}", "*".repeat(depth.max(1).into()), inline.replace("\n\n", "\n+\n"))
    }

    fn field(&self, form: FieldForm, label: &str, inline: &str, document: &str) -> String {
        match form {
            FieldForm::Native => format!(":{}: {}", attribute_name(label), inline.replace('\n', " \\\n")),
            FieldForm::Bold => format!("*{label}:* {inline}"),
            FieldForm::Bullet => format!("* {label}: {inline}"),
            FieldForm::Table => format!("|{label} |{inline}"),
            FieldForm::Section => format!("{}\n\n{inline}", self.heading(2, label, document)),
            FieldForm::Plain | FieldForm::Frontmatter => format!("{label}: {inline}"),
        }
    }

    fn comment(&self, text: &str) -> String {
        format!("// {text}")
    }

    fn at_line_start(&self, source: &str) -> String {
        let opens_block = line::heading(source).is_some()
            || line::marker(source).is_some()
            || source.starts_with(['.', ':', '/', '>', '['])
            || line::admonition(source).is_some();
        format!("{}{source}", if opens_block { "{empty}" } else { "" })
    }

    fn quote(&self, inline: &str) -> String {
        format!("____\n{inline}\n____")
    }

    fn code_block(&self, language: &str, text: &str) -> String {
        let dashes = text.lines().map(str::trim_end).filter(|line| line.bytes().all(|byte| byte == b'-'));
        let fence = "-".repeat(dashes.map(|line| line.len() + 1).fold(4, usize::max));
        format!("[source,{language}]\n{fence}\n{}\n{fence}", text.trim_end_matches('\n'))
    }
}
