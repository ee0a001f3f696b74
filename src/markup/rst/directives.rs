//! The blocks that open with `..`: comments, targets, footnotes and directives.

use super::lines::{self, RstLine};
use super::read::RstReader;
use crate::markup::passage::Role;
use crate::markup::rows::ContentsLine;
use crate::markup::{Link, LinkKind};

/// Directives that set prose apart. It may start on their own line.
#[rustfmt::skip]
const ADMONITIONS: [&str; 21] = [
    "admonition", "attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning", "seealso",
    "todo", "deprecated", "versionadded", "versionchanged", "topic", "sidebar", "epigraph", "highlights", "pull-quote",
    "rubric",
];

/// Directives that hold ordinary blocks, and whose argument is not prose.
#[rustfmt::skip]
const WRAPPERS: [&str; 12] = [
    "container", "compound", "class", "rst-class", "only", "table", "glossary", "hlist", "dropdown", "tabs", "tab",
    "tab-item",
];

/// A directive after its `::`.
struct Parts<'a, 'b> {
    argument: &'b [RstLine<'a>],
    options: &'b [RstLine<'a>],
    content: &'b mut [RstLine<'a>],
}

impl<'a, 'b> Parts<'a, 'b> {
    fn of(lines: &'b mut [RstLine<'a>]) -> Parts<'a, 'b> {
        let (head, content) = lines.split_at_mut(1 + lines::until_blank(&lines[1..]));
        let first_option = head.iter().position(|line| lines::field_name(line.text).is_some());
        let (argument, options) = head.split_at(first_option.unwrap_or(head.len()));
        Parts { argument, options, content }
    }

    fn option(&self, name: &str) -> Option<&'a str> {
        let line = self.options.iter().find(|line| lines::field_name(line.text) == Some(name))?;
        Some(line.after(name.len() + 2).text)
    }
}

impl RstReader {
    pub fn explicit(&mut self, lines: &mut [RstLine]) -> usize {
        let first = lines[0];
        // An empty comment holds nothing. It is there to end the block above.
        let is_empty = first.text == ".." && lines.get(1).is_none_or(RstLine::is_blank);
        let length = if is_empty { 1 } else { lines::extent(lines, first.indent) };
        let block = &mut lines[..length];
        let span = lines::span_of(block);
        lines::drop_marker(block, 2);
        let text = block[0].text;
        if first.text.starts_with("__") {
            self.targets.define_anonymous(block);
        } else if let Some(marker) = target_marker(text) {
            lines::drop_marker(block, marker);
            self.target(&text[1..marker - 1], block);
        } else if let Some(marker) = footnote_marker(text) {
            lines::drop_marker(block, marker);
            self.nested(block, Role::Paragraph);
        } else if let Some((name, marker)) = directive_marker(text) {
            lines::drop_marker(block, marker);
            self.directive(&name.to_ascii_lowercase(), block, first.start);
        } else {
            self.out.body.comments.push(span);
        }
        length
    }

    fn target(&mut self, name: &str, destination: &[RstLine]) {
        if name == "_" {
            return self.targets.define_anonymous(destination);
        }
        let name = name.trim_matches('`');
        if destination.iter().all(RstLine::is_blank) {
            self.out.body.anchors.push(name.to_owned());
        }
        self.targets.define(name, destination);
    }

    fn directive(&mut self, name: &str, lines: &mut [RstLine], start: usize) {
        let span = start..lines::span_of(lines).end;
        let mut parts = Parts::of(lines);
        self.out.body.anchors.extend(parts.option("name").map(str::to_owned));
        match name {
            "image" | "figure" => {
                self.file(parts.argument, start, true);
                self.nested(parts.content, Role::Paragraph);
            }
            "include" | "literalinclude" => self.file(parts.argument, start, false),
            "toctree" => self.toctree(&parts),
            "list-table" => {
                let header_rows = parts.option("header-rows").and_then(|count| count.parse().ok()).unwrap_or(0);
                self.list_table(parts.content, header_rows, span);
            }
            "contents" | "sectnum" | "meta" | "index" | "highlight" | "role" | "default-role" => {}
            _ if ADMONITIONS.contains(&name) => self.admonition(&mut parts),
            _ if WRAPPERS.contains(&name) => self.nested(parts.content, Role::Paragraph),
            // Code, diagrams, and whatever an extension may make of its content.
            _ => {
                let words = lines::span_of(lines);
                self.out.block(crate::markup::BlockKind::Code, span);
                self.out.body.literals.push(words);
            }
        }
    }

    fn admonition(&mut self, parts: &mut Parts) {
        self.quoted(&mut parts.argument.to_vec());
        // Any field but these is content, as `:Status:` is.
        let is_option = |line: &RstLine| matches!(lines::field_name(line.text), Some("class" | "name" | "subtitle"));
        let mut fields: Vec<RstLine> = parts.options.iter().copied().filter(|line| !is_option(line)).collect();
        self.quoted(&mut fields);
        self.quoted(parts.content);
    }

    fn file(&mut self, argument: &[RstLine], start: usize, is_image: bool) {
        let span = lines::span_of(argument);
        if span.is_empty() {
            return;
        }
        let path: String = argument.iter().map(|line| line.text).collect();
        let link = Link::bare(path.replace("\\ ", " "), span.clone());
        self.out.body.links.push(Link { span: start..span.end, label_span: start..start, is_image, ..link });
    }

    fn toctree(&mut self, parts: &Parts) {
        let has_glob = parts.option("glob").is_some();
        self.has_glob |= has_glob;
        // Sphinx wants a blank line above the entries, but what the writer meant is plain without it.
        for line in parts.argument.iter().chain(parts.options).chain(parts.content.iter()) {
            if line.is_blank() || lines::field_name(line.text).is_some() {
                continue;
            }
            let name = match line.text.strip_suffix('>').and_then(|text| text.rfind('<')) {
                Some(bracket) => line.cut(line.text.len() - 1).after(bracket + 1),
                None => *line,
            };
            self.contents.push(ContentsLine { span: line.span(), name: name.span() });
            if !has_glob && name.text != "self" {
                self.out.body.links.push(Link { kind: LinkKind::DocumentId, ..Link::bare(name.text, name.span()) });
            }
        }
    }
}

/// The length of `_name:`.
fn target_marker(text: &str) -> Option<usize> {
    if let Some(quoted) = text.strip_prefix("_`") {
        return Some(quoted.find("`:")? + 4);
    }
    let name = text.strip_prefix('_')?;
    let mut colons = name.match_indices(':').map(|(at, _)| at);
    let end = colons.find(|at| lines::opens_with(&name[*at..], ":") && !name[..*at].ends_with('\\'))?;
    Some(end + 2)
}

/// The length of `[1]`, `[#note]` or `[CIT2024]`.
fn footnote_marker(text: &str) -> Option<usize> {
    let (label, _) = text.strip_prefix('[')?.split_once(']')?;
    (!label.contains(' ')).then_some(label.len() + 2)
}

/// The name in `name::` or in the substitution `|logo| name::`, and the length of all that.
fn directive_marker(text: &str) -> Option<(&str, usize)> {
    let opening = match text.strip_prefix('|') {
        Some(rest) => rest.split_once('|')?.1.trim_start(),
        None => text,
    };
    let (name, rest) = opening.split_once("::")?;
    let name = name.strip_suffix(' ').unwrap_or(name);
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_.:+".contains(c));
    (is_name && lines::opens_with(rest, "")).then_some((name, text.len() - rest.len()))
}
