//! One pass of pulldown-cmark that notes headings, blocks, links and comments with their spans.

use pulldown_cmark::{Event, LinkType, Options, Parser, RefDefs, Tag, TagEnd};

use super::mask::masked;
use super::{Markdown, html, toctree};
use crate::base::phrasing::one_line;
use crate::base::{Span, span};
use crate::markup::build::{Builder, Look};
use crate::markup::passage::Role;
use crate::markup::rows::ContentsLine;
use crate::markup::{BlockKind, Body, Link, LinkKind, Read};

impl Read for Markdown {
    fn parse(&self, text: &str, within: Span) -> Body {
        read(text, within.start, &text[within])
    }

    fn skim(&self, text: &str, within: Span) -> Body {
        read(text, within.start, &masked(&text[within]))
    }

    fn plain(&self, source: &str) -> String {
        if !source.contains(['*', '_', '`', '[', '<', '>', '&', '\\', '~']) {
            return one_line(source);
        }
        self.parse(source, 0..source.len()).into_prose()
    }

    fn comment_text<'a>(&self, comment: &'a str) -> &'a str {
        comment.trim_start_matches(html::COMMENT_START).trim_end_matches(html::COMMENT_END).trim()
    }

    fn comment_length(&self, source: &str) -> Option<usize> {
        let (_, after) = source.strip_prefix(html::COMMENT_START)?.split_once(html::COMMENT_END)?;
        Some(source.len() - after.len())
    }

    fn heading_level(&self, line: &str) -> Option<usize> {
        let level = line.len() - line.trim_start_matches('#').len();
        (level > 0 && line[level..].starts_with(' ')).then_some(level)
    }

    fn leads_heading(&self, line: &str) -> bool {
        let is_myst_label = line.starts_with('(') && line.ends_with(")=");
        is_myst_label || line.starts_with("<a ") && (line.ends_with("></a>") || line.ends_with("/>"))
    }

    fn is_false_heading(&self, source: &str) -> bool {
        source.starts_with('#')
    }
}

pub const FALSE_HEADING_HELP: &str =
    "this is no heading: put an ordinary space after the `#`, not a no-break space or none";

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);

/// The parser is given `source`, which stands for as many bytes of `text` from `base` on.
fn read(text: &str, base: usize, source: &str) -> Body {
    let mut events = Parser::new_ext(source, OPTIONS).into_offset_iter();
    let mut reader = MarkdownReader { text, base, ..MarkdownReader::default() };
    // Most events are lines of plain words, and the breaks between them. Those that touch make one run.
    let mut words = 0..0;
    while let Some((event, span)) = events.next() {
        let is_verbatim = match &event {
            Event::Text(shown) => std::ptr::eq(shown.as_bytes(), &source.as_bytes()[span.clone()]),
            Event::SoftBreak => source.as_bytes()[span.clone()] == *b"\n",
            _ => false,
        };
        if is_verbatim && span.start == words.end && !words.is_empty() {
            words.end = span.end;
            continue;
        }
        if !words.is_empty() {
            reader.verbatim(&source[words.clone()], base + words.start..base + words.end);
            words = 0..0;
        }
        if is_verbatim {
            words = span;
        } else {
            reader.read(&event, base + span.start..base + span.end, events.reference_definitions());
        }
    }
    reader.note_unused(events.reference_definitions());
    reader.out.body
}

#[derive(Default)]
struct MarkdownReader<'a> {
    text: &'a str,
    base: usize,
    out: Builder,
    /// Whether a passage is open in `out`.
    is_open: bool,
    /// The latest emphasis, code span or link that no other holds.
    marked: Span,
    next_role: Role,
    row: OpenRow,
    in_code_block: bool,
    in_html_block: bool,
    strong: usize,
    struck: usize,
    open_links: Vec<usize>,
    html_link: Option<HtmlLink>,
}

/// The table row being read.
#[derive(Default)]
struct OpenRow {
    span: Span,
    next_column: usize,
    is_header: bool,
}

/// An `<a href>` that is not closed yet.
#[derive(Clone, Copy)]
struct HtmlLink {
    /// Its position among the body's links.
    link: usize,
    start: usize,
}

impl MarkdownReader<'_> {
    fn read(&mut self, event: &Event, span: Span, definitions: &RefDefs) {
        match event {
            Event::Text(text) => self.text_event(text, span),
            Event::Html(_) if self.in_html_block => {}
            Event::Code(code) => self.code(code, span),
            Event::SoftBreak | Event::HardBreak => self.add("\n", span, false),
            Event::InlineHtml(_) => self.inline_html(span),
            Event::TaskListMarker(is_checked) => {
                if let Role::Item { checked, .. } = &mut self.next_role {
                    *checked = Some(*is_checked);
                }
            }
            Event::Start(tag) => self.start(tag, span, definitions),
            Event::End(tag) => self.end(*tag, span),
            Event::Rule => self.close(),
            _ => self.extend(&span),
        }
    }

    fn text_event(&mut self, text: &str, span: Span) {
        if self.in_code_block {
            self.add_literal(span);
        } else if !self.in_html_block {
            self.add(text, span, false);
        }
    }

    fn code(&mut self, code: &str, span: Span) {
        self.open_marks(&span);
        let written = &self.text[span.clone()];
        // Nearly all code stands as it is between two backticks, and then needs no search.
        if written.get(1..written.len() - 1) == Some(code) {
            self.add(code, span.start + 1..span.end - 1, true);
        } else if written.contains('\n') {
            // How much of a wrapped line's indentation the parser keeps depends on the lists around it.
            self.add(&one_line(code), span, true);
        } else {
            let found = written.find(code).map(|at| span.start + at..span.start + at + code.len());
            self.add(code, found.unwrap_or(span), true);
        }
    }

    /// Words that the parser passed on as it was `given` them, which may have been masked.
    fn verbatim(&mut self, given: &str, span: Span) {
        if self.in_code_block || self.in_html_block || self.text.as_bytes()[span.clone()] == *given.as_bytes() {
            self.text_event(given, span);
        } else {
            self.extend(&span);
            self.out.mark_masked();
        }
    }

    fn start(&mut self, tag: &Tag, span: Span, definitions: &RefDefs) {
        match tag {
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough => {
                self.open_marks(&span);
                self.strong += usize::from(matches!(tag, Tag::Strong));
                if matches!(tag, Tag::Strikethrough) {
                    self.struck += 1;
                    // Striking text out withdraws it, so the mark counts as a word.
                    self.add_literal(span.start..span.start + 1);
                }
            }
            Tag::Link { link_type, dest_url, id, .. } | Tag::Image { link_type, dest_url, id, .. } => {
                self.open_marks(&span);
                let definition = if id.is_empty() { None } else { definitions.get(id) };
                let destination_span = definition.map_or(0..0, |definition| self.defined_destination(&definition.span));
                let destination = if *link_type == LinkType::Email {
                    format!("mailto:{dest_url}")
                } else {
                    String::from(&**dest_url)
                };
                let is_image = self.text[span.clone()].starts_with('!');
                let label_start = span.start + usize::from(is_image) + 1;
                self.open_links.push(self.out.body.links.len());
                let link = Link::bare(destination, span);
                self.out.body.links.push(Link {
                    destination_span,
                    label_span: label_start..label_start,
                    is_image,
                    ..link
                });
            }
            Tag::Paragraph if !self.is_open => {}
            _ => {
                self.close();
                self.start_block(tag, span);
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
            Tag::List(_) => self.out.list_depth += 1,
            Tag::Item => self.next_role = Role::Item { depth: self.out.list_depth, checked: None, whole: span },
            Tag::BlockQuote(_) => self.out.quote_depth += 1,
            Tag::CodeBlock(_) => {
                self.in_code_block = true;
                if self.text[span.clone()].starts_with("```{toctree}") {
                    for ContentsLine { name, .. } in toctree::entries(&self.text[span.clone()]) {
                        let name = span.start + name.start..span.start + name.end;
                        let link = Link::bare(&self.text[name.clone()], name);
                        self.out.body.links.push(Link { kind: LinkKind::DocumentId, ..link });
                    }
                }
                self.out.block(BlockKind::Code, span);
            }
            Tag::HtmlBlock => {
                self.in_html_block = true;
                if html::scan(self.text, span.clone(), &mut self.out.body) {
                    if self.out.body.blocks.is_empty() {
                        self.out.body.displayed_title = html::title(self.text, span.clone()).map(Into::into);
                    }
                    self.out.block(BlockKind::Html, span);
                }
            }
            Tag::Table(_) => self.out.block(BlockKind::Table, span),
            Tag::TableHead | Tag::TableRow => {
                self.row = OpenRow { span, next_column: 0, is_header: matches!(tag, Tag::TableHead) }
            }
            Tag::TableCell => {
                self.next_role = Role::Cell {
                    row: self.row.span.clone(),
                    column: self.row.next_column,
                    is_header: self.row.is_header,
                };
                self.row.next_column += 1;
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
            TagEnd::Heading(level) => {
                self.out.close_heading(level as u8, span::trim(self.text, span));
                self.is_open = false;
            }
            _ => {
                self.close();
                self.in_code_block = false;
                self.in_html_block = false;
                self.out.list_depth -= usize::from(matches!(tag, TagEnd::List(_)));
                self.out.quote_depth -= usize::from(matches!(tag, TagEnd::BlockQuote(_)));
                self.next_role = Role::Paragraph;
            }
        }
    }

    fn end_link(&mut self) {
        let Some(link) = self.open_links.pop().and_then(|at| self.out.body.links.get_mut(at)) else { return };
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

    fn inline_html(&mut self, span: Span) {
        self.extend(&span);
        let next_link = self.out.body.links.len();
        html::scan(self.text, span.clone(), &mut self.out.body);
        let source = &self.text[span.clone()];
        if source.starts_with("<a ") && self.out.body.links.len() > next_link {
            self.html_link = Some(HtmlLink { link: next_link, start: span.start });
        } else if source == "</a>"
            && let Some(open) = self.html_link.take()
        {
            self.out.body.links[open.link].span = open.start..span.end;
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

    /// Notes the start of an emphasis, a code span or a link.
    fn open_marks(&mut self, span: &Span) {
        self.extend(span);
        if span.start >= self.marked.end {
            self.marked = span.clone();
        }
    }

    /// Grows the open passage over `span`, or opens one there.
    fn extend(&mut self, span: &Span) {
        if !self.is_open {
            self.is_open = true;
            (self.strong, self.struck, self.html_link) = (0, 0, None);
            self.out.open(std::mem::take(&mut self.next_role), span.clone());
        }
        self.out.extend_to(span.end);
        if let Some(link) = self.open_links.last().and_then(|at| self.out.body.links.get_mut(*at)) {
            link.label_span.end = link.label_span.end.max(span.end);
        }
    }

    fn add(&mut self, text: &str, source: Span, code: bool) {
        self.extend(&source);
        if let Some(link) = self.open_links.last().and_then(|at| self.out.body.links.get_mut(*at)) {
            link.label.push_str(text);
        }
        if self.struck > 0 {
            self.add_literal(source);
        } else {
            let link = self.open_links.first().copied().or(self.html_link.map(|open| open.link));
            let outer = self.marked.contains(&source.start).then(|| self.marked.clone());
            self.out.words(text, source, &Look { strong: self.strong > 0, code, link, outer });
        }
    }

    fn add_literal(&mut self, span: Span) {
        match self.out.body.literals.last_mut() {
            Some(last) if last.end == span.start => last.end = span.end,
            _ => self.out.body.literals.push(span),
        }
    }

    fn close(&mut self) {
        if std::mem::take(&mut self.is_open) {
            self.out.close();
        }
    }

    fn defined_destination(&self, definition: &Span) -> Span {
        let span = definition.start + self.base..definition.end + self.base;
        let after_label = self.text[span.clone()].find("]:").map_or(span.start, |at| span.start + at + 2);
        destination_in(self.text, after_label..span.end)
    }

    /// Adds the definitions that no link uses. A move must rewrite them too, though no reader sees them.
    fn note_unused(&mut self, definitions: &RefDefs) {
        let mut unused: Vec<(Span, &str)> =
            definitions.iter().map(|(_, found)| (self.defined_destination(&found.span), &*found.dest)).collect();
        if unused.is_empty() {
            return;
        }
        let used: foldhash::HashSet<usize> =
            self.out.body.links.iter().map(|link| link.destination_span.start).collect();
        unused.retain(|(span, _)| !used.contains(&span.start));
        unused.sort_by_key(|(span, _)| span.start);
        self.out.body.links.extend(
            unused.into_iter().map(|(span, destination)| Link { is_shown: false, ..Link::bare(destination, span) }),
        );
    }
}

/// The destination in `dest "title"` or `<dest> "title"`.
fn destination_in(text: &str, span: Span) -> Span {
    if text.get(span.clone()).is_none() {
        return span.start..span.start;
    }
    let span = span::trim(text, span);
    match text[span.clone()].strip_prefix('<') {
        Some(rest) => span.start + 1..span.start + 1 + rest.find('>').unwrap_or(rest.len()),
        None => {
            let length = memchr::memchr3(b' ', b'\t', b'\n', text[span.clone()].as_bytes());
            length.map_or(span.clone(), |length| span::trim(text, span.start..span.start + length))
        }
    }
}
