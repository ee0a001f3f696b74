//! Links, cross references, images and includes.

use super::inline::InlineScan;
use super::line::{self, AdocLine};
use super::links::is_asciidoc;
use super::read::AdocReader;
use crate::base::{Span, paths, span};
use crate::markup::links::is_url;
use crate::markup::{BlockKind, Link, LinkKind};

const NAMES: [&str; 12] =
    ["link", "xref", "image", "mailto", "https", "http", "ftp", "pass", "stem", "latexmath", "footnote", "anchor"];

const LONGEST_NAME: usize = "latexmath".len();

/// The length of the macro's name and colon that `source` opens with, or 0.
pub fn opening_length(source: &str) -> usize {
    let opens = |name: &&&str| source.strip_prefix(**name).is_some_and(|rest| rest.starts_with(':'));
    NAMES.iter().find(opens).map_or(0, |name| name.len() + 1)
}

impl AdocReader<'_> {
    /// Reads the macro whose name ends at the colon at `at`, if there is one.
    pub fn inline_macro(&mut self, scan: &mut InlineScan, at: usize) {
        let before = &self.text[scan.done..at];
        let Some(&name) = NAMES.iter().find(|name| before.ends_with(**name)) else { return };
        let start = at - name.len();
        let rest = &self.text[at + 1..scan.span.end];
        if matches!(name, "http" | "https" | "ftp") {
            if rest.starts_with("//") {
                self.url(scan, start);
            }
            return;
        }
        if rest.starts_with(':') {
            return;
        }
        let allows_spaces = matches!(name, "xref" | "image");
        let Some((target, label)) = self.target_and_label(scan, at + 1, allows_spaces) else { return };
        let whole = start..label.end + 1;
        self.take(scan, whole.clone());
        match name {
            "pass" | "stem" | "latexmath" => self.literally(label, &scan.look),
            "anchor" => self.out.body.anchors.push(self.text[target].to_owned()),
            "footnote" => {
                self.show(" ", start..at + 1, &scan.look);
                self.nested(scan, label, scan.look.clone());
            }
            _ if target.is_empty() => self.literally(whole, &scan.look),
            _ => {
                let link = match name {
                    "xref" => self.reference_to(target, whole),
                    "image" => self.image(target, whole),
                    "mailto" => self.link_to(start..target.end, whole),
                    _ => self.link_to(target, whole),
                };
                self.add_link(scan, link, shown_label(self.text, label));
            }
        }
    }

    /// The two parts of the `target[label]` that starts at `from`.
    fn target_and_label(&self, scan: &mut InlineScan, from: usize, allows_spaces: bool) -> Option<(Span, Span)> {
        let bytes = &self.text.as_bytes()[..scan.span.end];
        if from < scan.failed.target_until || scan.failed.bracket || bytes.get(from)?.is_ascii_whitespace() {
            return None;
        }
        let mut open = from;
        let mut has_space = false;
        while let Some(&byte) = bytes.get(open) {
            // A file's name may have spaces, but a colon after one belongs to the next macro.
            has_space |= byte == b' ';
            let is_past_target =
                if allows_spaces { byte == b'\n' || (byte == b':' && has_space) } else { byte.is_ascii_whitespace() };
            if byte == b'[' || is_past_target {
                break;
            }
            open += 1;
        }
        if bytes.get(open) != Some(&b'[') {
            scan.failed.target_until = open.saturating_sub(LONGEST_NAME);
            return None;
        }
        let mut brackets = memchr::memchr_iter(b']', &bytes[open..]).map(|at| open + at);
        let close = brackets.find(|at| bytes[at - 1] != b'\\');
        scan.failed.bracket = close.is_none();
        Some((from..open, open + 1..close?))
    }

    /// A URL that starts at `start`, with or without a label.
    pub fn url(&mut self, scan: &mut InlineScan, start: usize) {
        if let Some((target, label)) = self.target_and_label(scan, start, false) {
            let link = self.link_to(target, start..label.end + 1);
            self.take(scan, link.span.clone());
            return self.add_link(scan, link, shown_label(self.text, label));
        }
        let rest = &self.text[start..scan.span.end];
        let is_end =
            |(at, c): &(usize, char)| c.is_whitespace() || "[]<>".contains(*c) || rest[*at..].starts_with("&#");
        let address = &rest[..rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at)];
        let span = start..start + address.trim_end_matches(['.', ',', ';', ':', '!', '?', ')']).len();
        let link = self.link_to(span.clone(), span.clone());
        self.take(scan, span.clone());
        self.add_link(scan, link, span.end..span.end);
    }

    /// `<<target,label>>`
    pub fn cross_reference(&mut self, scan: &mut InlineScan, at: usize) {
        let Some(rest) = self.text[at..scan.span.end].strip_prefix("<<") else { return };
        if scan.failed.angles || !rest.starts_with(|c| line::is_word(c) || "#/.:{".contains(c)) {
            return;
        }
        let Some(length) = rest.find(">>") else {
            scan.failed.angles = true;
            return;
        };
        let (start, end) = (at + 2, at + 2 + length);
        let comma = rest[..length].find(',').map(|comma| start + comma);
        let link = self.reference_to(start..comma.unwrap_or(end), at..end + 2);
        self.take(scan, at..end + 2);
        self.add_link(scan, link, span::trim(self.text, comma.map_or(end, |comma| comma + 1)..end));
    }

    /// Reads a line such as `image::target[label]`, and tells whether it is one.
    pub fn block_macro(&mut self, line: AdocLine) -> bool {
        let Some((name, target)) = block_call(line) else { return false };
        if name == "image" {
            let link = self.image(target.clone(), line.span());
            self.out.block(BlockKind::Paragraph, line.span());
            self.out.body.links.push(link);
            self.out.body.literals.push(target.end + 1..line.end() - 1);
        }
        matches!(name, "image" | "toc" | "video" | "audio")
    }

    pub fn include(&mut self, line: AdocLine) {
        self.has_includes = true;
        let Some((_, target)) = block_call(line) else { return };
        if self.text[target.end..line.end()].contains("optional") {
            return;
        }
        let mut link = self.link_to(target, line.span());
        // Like an image, an include puts a file in the page rather than leading a reader to it.
        link.is_image = true;
        if link.destination.contains('$') {
            link.kind = LinkKind::DocumentId;
        }
        self.out.body.links.push(link);
    }

    fn link_to(&mut self, mut target: Span, whole: Span) -> Link {
        let written = &self.text[target.clone()];
        if written.len() > 4 && written.starts_with("++") && written.ends_with("++") {
            target = target.start + 2..target.end - 2;
        }
        let destination = self.attributes.expand(&self.text[target.clone()]);
        Link { destination_span: target, ..Link::bare(destination, whole) }
    }

    /// A target that names no file is an id, or the title of a section, in this one.
    fn reference_to(&mut self, target: Span, whole: Span) -> Link {
        let mut link = self.link_to(target, whole);
        let target = &link.destination;
        let is_macro = !self.text[link.span.start..].starts_with('<');
        let has_extension = !paths::extension(target).is_empty() && !target.contains(' ');
        if !(target.contains(['#', '{', '$']) || is_asciidoc(target) || (is_macro && has_extension)) {
            link.destination.insert(0, '#');
        }
        Link { kind: LinkKind::DocumentId, ..link }
    }

    fn image(&mut self, target: Span, whole: Span) -> Link {
        let mut link = self.link_to(target, whole);
        if self.attributes.is_mentioned("imagesdir") && !is_url(&link.destination) && !link.destination.starts_with('/')
        {
            let folder = self.attributes.expand("{imagesdir}");
            link.destination = paths::join(folder.trim_end_matches('/'), &link.destination);
        }
        Link { is_image: true, ..link }
    }

    /// A link without a label shows its target.
    fn add_link(&mut self, scan: &InlineScan, link: Link, label: Span) {
        let mut look = scan.look_within(link.span.clone());
        let (target, is_image) = (link.destination_span.clone(), link.is_image);
        look.link = look.link.or(Some(self.out.body.links.len()));
        self.out.body.links.push(Link { label_span: label.clone(), ..link });
        if label.is_empty() && !is_image {
            self.out.words(&self.text[target.clone()], target, &look);
        } else if scan.look.link.is_some() || is_url(&self.text[label.clone()]) {
            self.literally(label, &look);
        } else {
            self.nested(scan, label, look);
        }
    }
}

/// The name and the target of `name::target[attributes]`.
fn block_call(line: AdocLine<'_>) -> Option<(&str, Span)> {
    let (name, rest) = line.text.strip_suffix(']')?.split_once("::")?;
    let start = line.start + name.len() + 2;
    Some((name, start..start + rest.find('[')?))
}

/// The label in `[label^]`, `[label,role=a]` or `["label, too",role=a]`.
fn shown_label(text: &str, span: Span) -> Span {
    let written = &text[span.clone()];
    let mut label = span.start..span.start + written.trim_end_matches('^').len();
    if let Some(equals) = written.find('=') {
        let name_start = written[..equals].rfind(',').map_or(0, |comma| comma + 1);
        if let Some(length) = written.strip_prefix('"').and_then(|quoted| quoted.find('"')) {
            label = span.start + 1..span.start + 1 + length;
        } else if written[name_start..equals].trim().chars().all(|c| c.is_ascii_lowercase()) {
            label.end = span.start + name_start.saturating_sub(1);
        }
    }
    span::trim(text, label)
}
