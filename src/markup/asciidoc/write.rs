//! Writes AsciiDoc.

use super::line::{self, is_word};
use super::links::is_asciidoc;
use super::{AsciiDoc, attributes};
use crate::markup::links::path::path_part;
use crate::markup::{FieldForm, Write};

/// The name of the attribute for a field.
pub fn attribute_name(label: &str) -> String {
    label.to_lowercase().replace(' ', "-")
}

impl Write for AsciiDoc {
    /// A backslash stays in view unless what follows would have been markup, so character references are used instead.
    fn escape(&self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        let last_marks = ['*', '_', '`', '#', '+', '^', '~'].map(|mark| (mark, text.rfind(mark)));
        for (at, c) in text.char_indices() {
            let (before, rest) = (&text[..at], &text[at + c.len_utf8()..]);
            let has_partner =
                last_marks.iter().any(|(mark, last)| *mark == c && last.is_some_and(|last| last > at + 1));
            let is_special = match c {
                '[' | ']' | '\\' => true,
                '^' if rest.is_empty() => true,
                '+' if rest.is_empty() && before.ends_with(' ') => true,
                '^' | '~' => has_partner,
                '*' | '_' | '`' | '#' | '+' => has_partner && (rest.starts_with(c) || opens_word(before, rest)),
                '{' => attributes::reference(&text[at..]).is_some(),
                '<' | '(' | ':' | ';' => rest.starts_with(c) && (matches!(c, '<' | '(') || ends_term(&rest[1..])),
                '&' => rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#').starts_with(';'),
                _ => false,
            };
            match c {
                // The character reference for `;` would end in one more `;`.
                ';' if is_special => escaped.push_str(";{empty}"),
                _ if is_special || (at == 0 && opens_block(text)) => {
                    escaped.push_str(&format!("&#{:02};", u32::from(c)))
                }
                _ => escaped.push(c),
            }
        }
        escaped
    }

    fn code(&self, text: &str) -> String {
        let escaped = self.escape(text);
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
            return self.escape(text);
        }
        let mut source = self.escape(pieces[0]);
        for pair in pieces[1..].chunks(2) {
            let (code, after) = (self.code(pair[0]), self.escape(pair[1]));
            // Single backticks mark code only at the edges of words.
            let touches = |c: char| is_word(c) || ";:}\"'".contains(c);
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

fn opens_word(before: &str, rest: &str) -> bool {
    !before.ends_with(|c| is_word(c) && c != '_') && !rest.starts_with(char::is_whitespace)
}

fn ends_term(after: &str) -> bool {
    after.is_empty() || after.starts_with(line::BLANKS)
}

/// Whether the text would be no paragraph at the start of a line. A title such as `1. Use it` is left alone.
fn opens_block(text: &str) -> bool {
    line::heading(text).is_some()
        || line::delimiter(text).is_some()
        || line::is_comment(text)
        || attributes::entry(text).is_some()
        || ["* ", "- ", ". ", "> "].iter().any(|marker| text.starts_with(marker))
}
