//! Goes through the blocks of a document. Each block takes the lines that it holds, and gives their number.

use super::adornment::{self, AdornedTitle, Adornment};
use super::inline::Joined;
use super::lines::{self, RstLine};
use super::targets::Targets;
use super::{RestructuredText, tables};
use crate::base::Span;
use crate::base::phrasing::one_line;
use crate::markup::build::{Builder, Look};
use crate::markup::passage::Role;
use crate::markup::rows::ContentsLine;
use crate::markup::{BlockKind, Body, Read};

/// Blocks that lie deeper are taken as they are written. A line is looked at once for each block around it.
const MAX_DEPTH: usize = 24;

impl Read for RestructuredText {
    fn parse(&self, text: &str, within: Span) -> Body {
        RstReader::read(text, within).finish()
    }

    fn plain(&self, source: &str) -> String {
        if !source.contains(['*', '`', '_', '\\']) {
            return one_line(source);
        }
        let mut reader = RstReader::default();
        reader.passage(Role::Paragraph, &lines::split(source, 0..source.len()), &Look::default());
        reader.finish().into_prose()
    }

    fn comment_text<'a>(&self, comment: &'a str) -> &'a str {
        comment.strip_prefix("..").unwrap_or(comment).trim()
    }

    fn leads_heading(&self, line: &str) -> bool {
        line.starts_with(".. _") && line.ends_with(':')
    }

    fn comment_length(&self, source: &str) -> Option<usize> {
        if !source.starts_with("..") {
            return None;
        }
        let first = self.parse(source, 0..source.len()).comments.into_iter().next()?;
        (first.start == 0).then_some(first.end)
    }
}

#[derive(Default)]
pub struct RstReader {
    pub out: Builder,
    /// The styles of titles, by level.
    pub styles: Vec<Adornment>,
    pub targets: Targets,
    /// The entries of every `toctree`.
    pub contents: Vec<ContentsLine>,
    /// Whether a `toctree` takes in documents by a pattern.
    pub has_glob: bool,
    pub joined: Joined,
    depth: usize,
}

impl RstReader {
    pub fn read(text: &str, within: Span) -> RstReader {
        let mut reader = RstReader::default();
        reader.blocks(&mut lines::split(text, within), 0, Role::Paragraph);
        reader
    }

    pub fn read_all(text: &str) -> RstReader {
        RstReader::read(text, crate::base::text::content_start(text)..text.len())
    }

    fn finish(self) -> Body {
        let mut body = self.out.body;
        self.targets.resolve(&mut body.links);
        body
    }

    /// Reads blocks that another holds. `role` is for a paragraph that comes first.
    pub fn nested(&mut self, lines: &mut [RstLine], role: Role) {
        let Some(indent) = lines::least_indent(lines) else { return };
        if self.depth == MAX_DEPTH {
            return self.code(lines);
        }
        self.depth += 1;
        self.blocks(lines, indent, role);
        self.depth -= 1;
    }

    pub fn quoted(&mut self, lines: &mut [RstLine]) {
        self.out.quote_depth += 1;
        self.nested(lines, Role::Paragraph);
        self.out.quote_depth -= 1;
    }

    fn blocks(&mut self, lines: &mut [RstLine], indent: usize, mut role: Role) {
        let mut at = lines::leading_blanks(lines);
        while at < lines.len() {
            at += self.block(&mut lines[at..], indent, std::mem::take(&mut role));
            at += lines::leading_blanks(&lines[at..]);
        }
    }

    fn block(&mut self, lines: &mut [RstLine], indent: usize, role: Role) -> usize {
        let text = lines[0].text;
        if lines[0].indent > indent {
            let length = lines::extent(lines, indent);
            self.quoted(&mut lines[..length]);
            return length;
        }
        if let Some(marker) = lines::bullet(text) {
            return self.item(lines, marker);
        }
        if lines::opens_with(text, "..") || text.starts_with("__ ") {
            return self.explicit(lines);
        }
        if let Some(name) = lines::field_name(text) {
            return self.field(lines, name.len());
        }
        if self.depth == 0
            && let Some(title) = adornment::title(lines)
        {
            return self.heading(lines, &title);
        }
        if let Some(marker) = lines::enumerator(text)
            && lines.get(1).is_none_or(|next| may_follow_item(next, indent))
        {
            return self.item(lines, marker);
        }
        if tables::is_border(text) {
            return self.drawn_table(lines);
        }
        if lines::opens_with(text, "|") {
            return self.line_block(lines, role);
        }
        if lines::opens_with(text, ">>>") {
            let length = lines::until_blank(lines);
            self.code(&lines[..length]);
            return length;
        }
        // A transition.
        if text.len() >= 4 && adornment::mark_of(text).is_some() {
            return 1;
        }
        self.paragraph(lines, role)
    }

    fn heading(&mut self, lines: &[RstLine], title: &AdornedTitle) -> usize {
        if !self.styles.contains(&title.style) {
            self.styles.push(title.style);
        }
        let above = self.styles.iter().take_while(|style| **style != title.style).count();
        let length = title.style.height();
        self.out.open(Role::Heading, title.words.span());
        self.inline(&[title.words], &Look::default());
        self.out.close_heading(u8::try_from(above + 1).unwrap_or(u8::MAX), lines::span_of(&lines[..length]));
        length
    }

    fn item(&mut self, lines: &mut [RstLine], marker: usize) -> usize {
        let length = lines::extent(lines, lines[0].indent);
        let item = &mut lines[..length];
        let whole = lines::span_of(item);
        lines::drop_item_marker(item, marker);
        self.out.list_depth += 1;
        self.nested(item, Role::Item { depth: self.out.list_depth, checked: None, whole });
        self.out.list_depth -= 1;
        length
    }

    fn is_in_header(&self) -> bool {
        self.depth == 0 && self.out.body.headlines.len() <= 1
    }

    /// A field of the header is the document's own. One further down is read as a line with a bold label.
    fn field(&mut self, lines: &mut [RstLine], name_length: usize) -> usize {
        let length = lines::extent(lines, lines[0].indent);
        let field = &mut lines[..length];
        let (start, label) = (field[0].start, field[0].after(1).cut(name_length));
        lines::drop_marker(field, name_length + 2);
        self.labelled(start, label, field, self.is_in_header());
        length
    }

    /// Reads the first paragraph of `lines` as the value of `label`, and the rest as it comes.
    fn labelled(&mut self, start: usize, label: RstLine, lines: &mut [RstLine], is_native: bool) {
        let blanks = lines::leading_blanks(lines);
        let (value, rest) = lines.split_at_mut(blanks + lines::until_blank(&lines[blanks..]));
        for line in value.iter_mut().skip(usize::from(start < label.start)) {
            *line = line.after(lines::bullet(line.text).unwrap_or(0));
        }
        let span = lines::span_of(value);
        if is_native {
            self.out.open(Role::Paragraph, span.clone());
            self.inline(value, &Look::default());
            self.out.close_field(label.text, label.span());
            self.out.block(BlockKind::Paragraph, start..span.end);
        } else {
            self.out.open(Role::Paragraph, start..span.end);
            self.out.words(label.text, label.span(), &Look { strong: true, ..Look::default() });
            self.out.words(": ", label.end()..span.start, &Look::default());
            self.inline(value, &Look::default());
            self.out.close();
        }
        self.nested(rest, Role::Paragraph);
    }

    /// Lines that open with `|`, which keep their breaks.
    fn line_block(&mut self, lines: &mut [RstLine], role: Role) -> usize {
        let length = lines::until_blank(lines);
        for line in lines[..length].iter_mut().filter(|line| lines::opens_with(line.text, "|")) {
            *line = line.after(1);
        }
        self.passage(role, &lines[..length], &Look::default());
        length
    }

    fn paragraph(&mut self, lines: &mut [RstLine], role: Role) -> usize {
        let indent = lines[0].indent;
        let length = lines.iter().take_while(|line| !line.is_blank() && line.indent == indent).count();
        let held = lines::extent(&lines[length - 1..], indent) - 1;
        let (words, below) = lines[..length + held].split_at_mut(length);
        let last = words[length - 1];
        if let Some(before) = last.text.strip_suffix("::").filter(|before| !before.ends_with('\\')) {
            // `Example::` shows one colon, and `Example ::` none.
            let shows_colon = !before.is_empty() && !before.ends_with(' ');
            words[length - 1] = last.cut(before.len() + usize::from(shows_colon));
            if !words[0].is_blank() {
                self.passage(role, words, &Look::default());
            }
            self.code(below);
            return length + held;
        }
        let is_term = length == 1 && below.first().is_some_and(|line| !line.is_blank());
        // A definition list is one more way to write a header.
        if is_term && self.is_in_header() && last.text.chars().all(|c| c.is_alphabetic() || " -".contains(c)) {
            self.labelled(last.start, last, below, false);
            return length + held;
        }
        self.passage(role, words, &Look { strong: is_term, ..Look::default() });
        if !is_term {
            return length;
        }
        self.nested(below, Role::Paragraph);
        length + held
    }

    pub fn passage(&mut self, role: Role, lines: &[RstLine], look: &Look) {
        self.out.open(role, lines::span_of(lines));
        self.inline(lines, look);
        self.out.close();
    }

    pub fn code(&mut self, lines: &[RstLine]) {
        let span = lines::span_of(lines);
        if !span.is_empty() {
            self.out.block(BlockKind::Code, span.clone());
            self.out.body.literals.push(span);
        }
    }
}

/// `A. Writer wrote` is a sentence if its next line is not indented.
fn may_follow_item(next: &RstLine, indent: usize) -> bool {
    next.is_blank() || next.indent > indent || lines::enumerator(next.text).is_some()
}
