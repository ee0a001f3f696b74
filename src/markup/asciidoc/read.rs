//! One pass over the lines that notes headings, blocks and lists.

use super::attributes::Attributes;
use super::line::{self, AdocLine, BLANKS, BlockContent, Directive, ListMarker};
use super::{AsciiDoc, table};
use crate::base::Span;
use crate::markup::build::{Builder, Look};
use crate::markup::passage::Role;
use crate::markup::{BlockKind, Body, LinkKind, Read};

/// A block that lies deeper than this is read as code, and a list item as a sibling.
const MAX_NESTING: usize = 16;

impl Read for AsciiDoc {
    fn parse(&self, text: &str, within: Span) -> Body {
        let attributes = Attributes::new(within.len());
        let mut reader = AdocReader { text, out: Builder::default(), attributes, nesting: 0, has_includes: false };
        reader.blocks(within);
        let mut body = reader.out.body;
        if reader.has_includes {
            // The id that a link asks for may be in an included file.
            for link in body.links.iter_mut().filter(|link| link.destination.starts_with('#')) {
                link.kind = LinkKind::Label;
            }
        }
        body
    }

    fn comment_text<'a>(&self, comment: &'a str) -> &'a str {
        let inner = if comment.starts_with("////") { comment.trim_end_matches('/') } else { comment };
        inner.trim_start_matches('/').trim()
    }

    fn comment_length(&self, source: &str) -> Option<usize> {
        let first = AdocLine::at(source, 0, source.len())?;
        if line::delimiter(first.text) == Some(BlockContent::Comment) {
            return line::closing(source, first, source.len()).map(|last| last.end());
        }
        line::is_comment(first.text).then_some(first.end())
    }

    fn leads_heading(&self, line: &str) -> bool {
        line::block_attributes(line).is_some()
    }

    fn heading_level(&self, line: &str) -> Option<usize> {
        line::heading(line.trim_end()).map(|(level, _)| level)
    }
}

pub struct AdocReader<'a> {
    pub text: &'a str,
    pub out: Builder,
    pub attributes: Attributes,
    pub has_includes: bool,
    /// How many delimited blocks hold the present line.
    nesting: usize,
}

/// Where reading stands in a document, or in one delimited block.
#[derive(Default)]
struct Flow<'a> {
    end: usize,
    /// The open item of each list, outermost first.
    items: Vec<OpenItem<'a>>,
    /// The end of the last block.
    written_to: usize,
    /// Whether a `+` has joined the next block to the open item.
    is_attached: bool,
    follows_blank: bool,
    /// The attributes that were given for the next block.
    attributes: &'a str,
}

struct OpenItem<'a> {
    style: &'a str,
    /// The position of its opening text among the passages.
    passage: usize,
}

impl<'a> Flow<'a> {
    /// `source` in `[source#id,rust]`.
    fn style(&self) -> &'a str {
        self.attributes.split([',', '#', '.', '%']).next().unwrap_or("")
    }

    /// What the next block holds, given what its form says.
    fn content(&self, by_form: BlockContent) -> BlockContent {
        match (by_form, self.style()) {
            (BlockContent::Blocks, "source" | "listing" | "literal" | "plantuml" | "mermaid") => BlockContent::Code,
            (BlockContent::Blocks, "pass" | "stem") => BlockContent::Passthrough,
            (BlockContent::Blocks, "comment") => BlockContent::Comment,
            (BlockContent::Blocks, style) if line::is_admonition(style) || style == "quote" => BlockContent::Quotation,
            (BlockContent::Table, _) if !table::has_bars(self.attributes) => BlockContent::Code,
            _ => by_form,
        }
    }
}

impl<'a> AdocReader<'a> {
    fn blocks(&mut self, within: Span) {
        let mut flow = Flow { end: within.end, ..Flow::default() };
        let mut at = within.start;
        while let Some(line) = AdocLine::at(self.text, at, within.end) {
            at = match self.between_blocks(line, &mut flow) {
                Some(next) => next,
                None => self.block(line, &mut flow),
            };
            flow.follows_blank = line.text.is_empty();
        }
        self.close_items(&mut flow, 0);
    }

    /// Reads a line that shows nothing itself, and returns where to go on.
    fn between_blocks(&mut self, line: AdocLine<'a>, flow: &mut Flow<'a>) -> Option<usize> {
        if line.text.is_empty() {
            return Some(line.next);
        }
        if line.text == "+" && !flow.items.is_empty() {
            flow.is_attached = true;
            return Some(line.next);
        }
        let next = if let Some(list) = line::block_attributes(line.text) {
            self.note_block_attributes(list, flow);
            line.next
        } else {
            self.unshown_line(line, flow.end)?
        };
        if flow.follows_blank && !flow.is_attached {
            self.close_items(flow, 0);
        }
        Some(next)
    }

    /// Reads a comment, a directive or an attribute entry, and returns where to go on.
    pub fn unshown_line(&mut self, line: AdocLine<'a>, end: usize) -> Option<usize> {
        if line::is_comment(line.text) {
            self.out.body.comments.push(line.span());
        } else if let Some(directive) = line::directive(line.text) {
            self.directive(directive, line);
        } else {
            return self.attribute_entry(line, end);
        }
        Some(line.next)
    }

    fn note_block_attributes(&mut self, list: &'a str, flow: &mut Flow<'a>) {
        let first = list.split(',').next().unwrap_or("");
        let id = if let Some(anchor) = first.strip_prefix('[') {
            Some(anchor.trim_end_matches(']'))
        } else {
            if !table::is_described(flow.attributes) || table::is_described(list) {
                flow.attributes = list;
            }
            let shorthand = first.split_once('#').and_then(|(_, id)| id.split(['.', '%']).next());
            shorthand.or_else(|| line::named_value(list, "id"))
        };
        if let Some(id) = id {
            self.out.body.anchors.push(id.to_owned());
        }
    }

    /// Reads the block that opens with `line`, and returns where to go on.
    fn block(&mut self, line: AdocLine<'a>, flow: &mut Flow<'a>) -> usize {
        if let Some(title) = line::block_title(line.text) {
            if !flow.is_attached {
                self.close_items(flow, 0);
            }
            self.passage(Role::Paragraph, line.span_of_tail(title));
            return line.next;
        }
        let is_text = line::delimiter(line.text).is_none()
            && !line::is_break(line.text)
            && flow.content(BlockContent::Blocks) != BlockContent::Code;
        let next = if is_text && let Some(next) = self.heading(line, flow) {
            next
        } else if is_text && let Some(marker) = line::marker(line.text) {
            self.item(line, marker, flow)
        } else {
            // An indented paragraph belongs to the item above it without a `+`.
            if !flow.is_attached && !line.text.starts_with(BLANKS) {
                self.close_items(flow, 0);
            }
            self.leaf(line, flow)
        };
        flow.written_to = line.start + self.text[line.start..next].trim_ascii_end().len();
        (flow.is_attached, flow.attributes) = (false, "");
        next
    }

    fn leaf(&mut self, line: AdocLine<'a>, flow: &Flow<'a>) -> usize {
        if let Some(content) = line::delimiter(line.text) {
            return self.delimited(line, flow.content(content), flow);
        }
        let content =
            if line.text.starts_with(BLANKS) { BlockContent::Code } else { flow.content(BlockContent::Blocks) };
        if content != BlockContent::Code && (line::is_break(line.text) || self.block_macro(line)) {
            return line.next;
        }
        // Lines of code that look like list items stay in it.
        let is_in_list = !flow.items.is_empty() && flow.content(BlockContent::Blocks) != BlockContent::Code;
        let last = self.last_line_of_text(line, flow, is_in_list);
        let whole = line.start..last.end();
        if !matches!(content, BlockContent::Blocks | BlockContent::Quotation) {
            self.verbatim(content, whole.clone(), whole);
            return last.next;
        }
        let quoted = line::admonition(line.text).or(line.text.strip_prefix("> "));
        let depth = usize::from(quoted.is_some() || content == BlockContent::Quotation);
        self.out.quote_depth += depth;
        self.passage(Role::Paragraph, line.span_of_tail(quoted.unwrap_or(line.text)).start..last.end());
        self.out.quote_depth -= depth;
        last.next
    }

    /// The last line of the paragraph or item that opens with `first`. Comments after it are no part of it.
    fn last_line_of_text(&self, first: AdocLine<'a>, flow: &Flow, is_in_list: bool) -> AdocLine<'a> {
        let mut last = first;
        for line in line::split(self.text, first.next..flow.end).filter(|line| !line::is_comment(line.text)) {
            let opens_block = line::delimiter(line.text).is_some()
                || line::block_attributes(line.text).is_some()
                || line::directive(line.text).is_some();
            let leaves_item = line.text == "+" || (is_in_list && line::marker(line.text).is_some());
            if line.text.is_empty() || opens_block || leaves_item {
                break;
            }
            last = line;
        }
        last
    }

    pub fn passage(&mut self, role: Role, span: Span) {
        self.out.open(role, span.clone());
        self.inline(span);
        self.out.close();
    }

    fn heading(&mut self, line: AdocLine<'a>, flow: &mut Flow<'a>) -> Option<usize> {
        let (level, words, last) = match line::heading(line.text) {
            Some((level, words)) => (level, line.start + words.start..line.start + words.end, line),
            None if self.nesting > 0 || !flow.items.is_empty() && !flow.follows_blank => return None,
            None => {
                let below = AdocLine::at(self.text, line.next, flow.end)?;
                (line::underlined_level(line.text, below.text)?, line.span(), below)
            }
        };
        self.close_items(flow, 0);
        let is_first = self.out.body.passages.is_empty();
        self.out.open(Role::Heading, line.start..words.end);
        self.inline(words);
        self.out.close_heading(level as u8, line.start..last.end());
        self.note_custom_id();
        if !is_first {
            return Some(last.next);
        }
        let next = self.header(level, last.next, flow.end);
        self.out.body.header_end = self.text[..next].trim_ascii_end().len();
        Some(next)
    }

    fn item(&mut self, line: AdocLine<'a>, marker: ListMarker<'a>, flow: &mut Flow<'a>) -> usize {
        let sibling = flow.items.iter().position(|open| open.style == marker.style);
        let kept = sibling.unwrap_or(flow.items.len()).min(MAX_NESTING);
        self.close_items(flow, kept);
        flow.items.push(OpenItem { style: marker.style, passage: self.out.body.passages.len() });
        self.out.list_depth += 1;

        let mut last = self.last_line_of_text(line, flow, true);
        if marker.colons.as_ref().is_some_and(|colons| colons.end == line.text.len()) && last.start == line.start {
            last = self.description_below(line, flow).unwrap_or(last);
        }
        let (checked, words) = check_box(&line.text[marker.text_start..], &marker);
        let span = line.span_of_tail(words).start..last.end();
        let whole = line.span_of_tail(line.text.trim_start()).start..last.end();
        self.out.open(Role::Item { depth: self.out.list_depth, checked, whole }, span.clone());
        if let Some(colons) = marker.colons {
            let colons = line.start + colons.start..line.start + colons.end;
            self.inline(span.start..colons.start);
            self.out.words(":", colons.clone(), &Look::default());
            self.inline(colons.end..span.end);
        } else {
            self.inline(span);
        }
        self.out.close();
        last.next
    }

    /// The last line of a description that a blank line parts from its term.
    fn description_below(&self, term: AdocLine, flow: &Flow) -> Option<AdocLine<'a>> {
        let blank = AdocLine::at(self.text, term.next, flow.end).filter(|line| line.text.is_empty())?;
        let first = AdocLine::at(self.text, blank.next, flow.end)?;
        let is_text = first.text.trim_start().starts_with(char::is_alphanumeric)
            && !first.text.contains("::")
            && line::marker(first.text).is_none();
        is_text.then(|| self.last_line_of_text(first, flow, true))
    }

    /// Ends all but the outermost `kept` items.
    fn close_items(&mut self, flow: &mut Flow, kept: usize) {
        for item in flow.items.drain(kept..) {
            self.out.list_depth -= 1;
            if let Role::Item { whole, .. } = &mut self.out.body.passages[item.passage].role {
                whole.end = whole.end.max(flow.written_to);
            }
        }
    }

    fn delimited(&mut self, opening: AdocLine<'a>, content: BlockContent, flow: &Flow) -> usize {
        let closing = line::closing(self.text, opening, flow.end);
        let inner = opening.next..closing.map_or(flow.end, |line| line.start);
        let whole = opening.start..closing.map_or(flow.end, |line| line.end());
        match content {
            BlockContent::Table => {
                self.out.block(BlockKind::Table, whole);
                self.table(inner, flow.attributes);
            }
            BlockContent::Blocks | BlockContent::Quotation if self.nesting < MAX_NESTING => {
                let depth = usize::from(content == BlockContent::Quotation);
                self.nesting += 1;
                self.out.quote_depth += depth;
                self.blocks(inner);
                self.out.quote_depth -= depth;
                self.nesting -= 1;
            }
            _ => self.verbatim(content, whole, inner),
        }
        closing.map_or(flow.end, |line| line.next)
    }

    fn verbatim(&mut self, content: BlockContent, whole: Span, inner: Span) {
        if content == BlockContent::Comment {
            self.out.body.comments.push(whole);
            return;
        }
        self.out.block(if content == BlockContent::Passthrough { BlockKind::Html } else { BlockKind::Code }, whole);
        self.includes_in(inner.clone());
        self.out.body.literals.push(inner);
    }

    /// Notes the `include::` lines in `span`, since files are included even in code.
    pub fn includes_in(&mut self, span: Span) {
        for line in line::split(self.text, span).filter(|line| line::directive(line.text) == Some(Directive::Include)) {
            self.include(line);
        }
    }
}

/// Whether a bullet opens with a ticked or an empty box, and its words after that.
fn check_box<'a>(words: &'a str, marker: &ListMarker) -> (Option<bool>, &'a str) {
    if !marker.style.starts_with(['*', '-']) {
        return (None, words);
    }
    match words.split_at_checked(4) {
        Some(("[x] " | "[*] ", rest)) => (Some(true), rest),
        Some(("[ ] ", rest)) => (Some(false), rest),
        _ => (None, words),
    }
}
