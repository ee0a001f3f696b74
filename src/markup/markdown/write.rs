//! Writes Markdown.

use super::Markdown;
use crate::markup::{FieldForm, Write};

impl Write for Markdown {
    fn escape(&self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        for (at, c) in text.char_indices() {
            let rest = &text[at + c.len_utf8()..];
            let is_special = match c {
                '\\' | '[' | ']' | '*' | '`' | '<' | '~' => true,
                '_' => !(text[..at].ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric)),
                '&' => rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#').starts_with(';'),
                _ => false,
            };
            escaped.extend(is_special.then_some('\\').into_iter().chain([c]));
        }
        escaped
    }

    fn code(&self, text: &str) -> String {
        if text.contains('`') { self.escape(text) } else { format!("`{text}`") }
    }

    fn link(&self, inline: &str, destination: &str) -> String {
        format!("[{inline}]({destination})")
    }

    fn heading(&self, level: u8, inline: &str, _document: &str) -> String {
        let marks = "#".repeat(level.into());
        // A `#` at the end would be read as the heading's closing mark.
        match inline.strip_suffix(" #") {
            Some(rest) => format!("{marks} {rest} \\#"),
            None => format!("{marks} {inline}"),
        }
    }

    fn field(&self, form: FieldForm, label: &str, inline: &str, document: &str) -> String {
        match form {
            FieldForm::Bold => format!("**{label}:** {inline}"),
            FieldForm::Bullet => format!("- {label}: {inline}"),
            FieldForm::Table => format!("| {label} | {inline} |"),
            FieldForm::Section => format!("{}\n\n{inline}", self.heading(2, label, document)),
            FieldForm::Plain | FieldForm::Native | FieldForm::Frontmatter => format!("{label}: {inline}"),
        }
    }

    fn comment(&self, text: &str) -> String {
        format!("<!-- {text} -->")
    }

    fn at_line_start(&self, source: &str) -> String {
        let digits = source.len() - source.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let mark = source[digits..].split(' ').next().unwrap_or("");
        let opens_block = match mark {
            "." | ")" => digits > 0,
            _ => digits == 0 && !mark.is_empty() && (mark.starts_with('>') || mark.chars().all(|c| "#-+=".contains(c))),
        };
        if opens_block { format!("{}\\{}", &source[..digits], &source[digits..]) } else { source.to_owned() }
    }

    fn quote(&self, inline: &str) -> String {
        let lines = inline.split('\n').map(|line| if line.is_empty() { ">".to_owned() } else { format!("> {line}") });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn code_block(&self, language: &str, text: &str) -> String {
        format!("```{language}\n{}\n```", text.trim_end_matches('\n'))
    }
}
