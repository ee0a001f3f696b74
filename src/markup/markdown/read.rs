//! One pass of pulldown-cmark that notes headings, blocks, links and comments with their spans.

use compact_str::CompactString;
use pulldown_cmark::{Event, LinkType, Options, Parser, RefDefs, Tag, TagEnd};

use super::html;
use crate::base::{Span, span};
use crate::markup::passage::{Passage, Role, Run};
use crate::markup::{Block, BlockKind, Body, Headline, Link};

use super::Markdown;
use crate::markup::Read;

impl Read for Markdown {}

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);

pub fn parse(text: &str, within: Span) -> Body {
    let mut events = Parser::new_ext(&text[within.clone()], OPTIONS).into_offset_iter();
    let mut reader = Reader { text, base: within.start, ..Reader::default() };
    while let Some((event, span)) = events.next() {
        reader.read(event, span.start + within.start..span.end + within.start, events.reference_definitions());
    }
    reader.note_unused(events.reference_definitions());
    reader.body
}

/// A piece of Markdown without its markup, on one line.
pub fn plain(source: &str) -> String {
    let mut joined = String::with_capacity(source.len());
    let mut add = |text: &str| {
        for word in text.split_whitespace() {
            joined.extend([if joined.is_empty() { "" } else { " " }, word]);
        }
    };
    match source.contains(['*', '_', '`', '[', '<', '>', '&', '\\', '~']) {
        true => parse(source, 0..source.len()).passages.iter().for_each(|passage| add(&passage.text)),
        false => add(source),
    }
    joined
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    base: usize,
    body: Body,
    /// The passage being read, if `is_open`.
    passage: Passage,
    is_open: bool,
    next_role: Role,
    list_depth: usize,
    quote_depth: usize,
    row: (Span, usize, bool),
    in_verbatim_block: bool,
    strong: usize,
    struck: usize,
    open_links: Vec<usize>,
    /// An open `<a href>`, and where it starts.
    html_link: Option<(usize, usize)>,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, span: Span, definitions: &RefDefs) {
        match event {
            Event::Text(_) | Event::Html(_) if self.in_verbatim_block => {}
            Event::Text(text) => self.add(&text, span, false),
            Event::Code(code) => {
                self.extend(&span);
                let at = self.text[span.clone()].find(&*code).map(|at| span.start + at);
                self.add(&code, at.map_or(span, |at| at..at + code.len()), true);
            }
            Event::SoftBreak | Event::HardBreak => self.add("\n", span, false),
            Event::InlineHtml(_) => self.inline_html(span),
            Event::TaskListMarker(is_checked) => {
                if let Role::Item { checked, .. } = &mut self.next_role {
                    *checked = Some(is_checked);
                }
            }
            Event::Start(tag) => self.start(tag, span, definitions),
            Event::End(tag) => self.end(tag, span),
            Event::Rule => self.close(),
            _ => self.extend(&span),
        }
    }

    fn start(&mut self, tag: Tag, span: Span, definitions: &RefDefs) {
        match tag {
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough => {
                self.extend(&span);
                self.strong += usize::from(tag == Tag::Strong);
                self.struck += usize::from(tag == Tag::Strikethrough);
            }
            Tag::Link { link_type, dest_url, id, .. } | Tag::Image { link_type, dest_url, id, .. } => {
                self.extend(&span);
                let definition = definitions.get(&id).filter(|_| !id.is_empty());
                let destination_span = definition.map_or(0..0, |definition| self.defined_destination(&definition.span));
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                let label_start = span.start + if self.text[span.clone()].starts_with('!') { 2 } else { 1 };
                self.open_links.push(self.body.links.len());
                let (destination, label_span) = ([scheme, &dest_url].concat(), label_start..label_start);
                self.body.links.push(Link {
                    destination,
                    destination_span,
                    span,
                    label: CompactString::default(),
                    label_span,
                    is_shown: true,
                });
            }
            Tag::Paragraph if !self.is_open => {}
            _ => {
                self.close();
                self.start_block(&tag, span);
            }
        }
    }

    fn start_block(&mut self, tag: &Tag, span: Span) {
        self.next_role = Role::Paragraph;
        match tag {
            Tag::Heading { .. } => {
                self.next_role = Role::Heading;
                self.extend(&(span.start..span.start));
            }
            Tag::List(_) => self.list_depth += 1,
            Tag::Item => self.next_role = Role::Item { depth: self.list_depth, checked: None, whole: span },
            Tag::BlockQuote(_) => self.quote_depth += 1,
            Tag::CodeBlock(_) => {
                self.in_verbatim_block = true;
                self.push_block(BlockKind::Code, span);
            }
            Tag::HtmlBlock => {
                self.in_verbatim_block = true;
                if html::scan(self.text, span.clone(), &mut self.body) {
                    self.push_block(BlockKind::Html, span);
                }
            }
            Tag::Table(_) => self.push_block(BlockKind::Table, span),
            Tag::TableHead | Tag::TableRow => self.row = (span, 0, *tag == Tag::TableHead),
            Tag::TableCell => {
                self.next_role = Role::Cell { row: self.row.0.clone(), column: self.row.1, is_header: self.row.2 };
                self.row.1 += 1;
                self.extend(&span::trim(self.text, span));
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, span: Span) {
        match tag {
            TagEnd::Emphasis => {}
            TagEnd::Strong => self.strong = self.strong.saturating_sub(1),
            TagEnd::Strikethrough => self.struck = self.struck.saturating_sub(1),
            TagEnd::Link | TagEnd::Image => self.end_link(),
            TagEnd::Heading(level) => self.end_heading(level as u8, span),
            _ => {
                self.close();
                self.in_verbatim_block = false;
                self.list_depth -= usize::from(matches!(tag, TagEnd::List(_)));
                self.quote_depth -= usize::from(matches!(tag, TagEnd::BlockQuote(_)));
                self.next_role = Role::Paragraph;
            }
        }
    }

    fn end_link(&mut self) {
        let Some(link) = self.open_links.pop().and_then(|at| self.body.links.get_mut(at)) else { return };
        if link.destination_span.is_empty() {
            let after_label = self
                .text
                .get(link.label_span.end..link.span.end)
                .and_then(|rest| rest.as_bytes().windows(2).position(|pair| pair == b"]("));
            link.destination_span = match after_label {
                Some(at) => destination_in(self.text, link.label_span.end + at + 2..link.span.end - 1),
                None => link.label_span.clone(),
            };
        }
    }

    fn end_heading(&mut self, level: u8, span: Span) {
        self.passage.heading = Some(self.body.headlines.len());
        self.body.headlines.push(Headline {
            level,
            span: span::trim(self.text, span),
            text: self.passage.text.trim().into(),
        });
        self.body.passages.push(self.passage.clone());
        self.is_open = false;
    }

    fn inline_html(&mut self, span: Span) {
        self.extend(&span);
        let next_link = self.body.links.len();
        html::scan(self.text, span.clone(), &mut self.body);
        let source = &self.text[span.clone()];
        match self.body.links.get(next_link) {
            Some(_) if source.starts_with("<a ") => self.html_link = Some((next_link, span.start)),
            _ if source == "</a>" => {
                self.html_link.take().into_iter().for_each(|(at, start)| self.body.links[at].span = start..span.end)
            }
            _ => {}
        }
        let step = |depth: usize| if source.starts_with("</") { depth.saturating_sub(1) } else { depth + 1 };
        match html::effect(source) {
            html::Effect::Break => self.add("\n", span, false),
            html::Effect::Strong => self.strong = step(self.strong),
            html::Effect::Strike => self.struck = step(self.struck),
            html::Effect::Text => self.add(source, span, false),
            html::Effect::None => {}
        }
    }

    /// Grows the open passage over `span`, or opens one there.
    fn extend(&mut self, span: &Span) {
        if !self.is_open {
            self.is_open = true;
            (self.strong, self.struck, self.html_link) = (0, 0, None);
            self.passage.text.clear();
            self.passage.runs.clear();
            self.passage.span = span.clone();
            self.passage.role = std::mem::take(&mut self.next_role);
            self.passage.quoted = self.quote_depth > 0;
            self.passage.heading = self.body.headlines.len().checked_sub(1);
        }
        self.passage.span.end = self.passage.span.end.max(span.end);
        if let Some(link) = self.open_links.last().and_then(|at| self.body.links.get_mut(*at)) {
            link.label_span.end = link.label_span.end.max(span.end);
        }
    }

    fn add(&mut self, text: &str, source: Span, code: bool) {
        self.extend(&source);
        if let Some(link) = self.open_links.last().and_then(|at| self.body.links.get_mut(*at)) {
            link.label.push_str(text);
        }
        if self.struck == 0 && !text.is_empty() {
            let link = self.open_links.first().copied().or(self.html_link.map(|(at, _)| at));
            self.passage.runs.push(Run { at: self.passage.text.len(), source, strong: self.strong > 0, code, link });
            self.passage.text.push_str(text);
        }
    }

    fn close(&mut self) {
        if !std::mem::take(&mut self.is_open) {
            return;
        }
        match self.passage.role {
            Role::Item { .. } => self.push_block(BlockKind::Item, self.passage.span.clone()),
            Role::Paragraph => self.push_block(BlockKind::Paragraph, self.passage.span.clone()),
            _ => {}
        }
        self.body.passages.push(self.passage.clone());
    }

    fn push_block(&mut self, kind: BlockKind, span: Span) {
        let depth = u8::try_from(self.list_depth).unwrap_or(u8::MAX);
        self.body.blocks.push(Block { kind, bounds: span.into(), depth, quoted: self.quote_depth > 0 });
    }

    fn defined_destination(&self, definition: &Span) -> Span {
        let span = definition.start + self.base..definition.end + self.base;
        let after_label = self.text[span.clone()].find("]:").map_or(span.start, |at| span.start + at + 2);
        destination_in(self.text, after_label..span.end)
    }

    /// A move must rewrite these too, though no reader sees them.
    fn note_unused(&mut self, definitions: &RefDefs) {
        let mut unused: Vec<(Span, &str)> =
            definitions.iter().map(|(_, found)| (self.defined_destination(&found.span), &*found.dest)).collect();
        if unused.is_empty() {
            return;
        }
        let used: foldhash::HashSet<usize> = self.body.links.iter().map(|link| link.destination_span.start).collect();
        unused.retain(|(span, _)| !used.contains(&span.start));
        unused.sort_by_key(|(span, _)| span.start);
        self.body.links.extend(
            unused.into_iter().map(|(span, destination)| Link { is_shown: false, ..Link::bare(destination, span) }),
        );
    }
}

/// The destination in `dest "title"` or `<dest> "title"`.
fn destination_in(text: &str, span: Span) -> Span {
    let Some(span) = text.get(span.clone()).map(|_| span::trim(text, span.clone())) else {
        return span.start..span.start;
    };
    match text[span.clone()].strip_prefix('<') {
        Some(rest) => span.start + 1..span.start + 1 + rest.find('>').unwrap_or(rest.len()),
        None => {
            span.start
                ..span.start
                    + text[span.clone()].bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(span.len())
        }
    }
}
