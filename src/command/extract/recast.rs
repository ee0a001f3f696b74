//! Writes a plan's prose in the markup of a log that has another.

use crate::document::Document;
use crate::markup::passage::{Passage, Role};
use crate::markup::{BlockKind, Markup, Syntax};

/// What `source` holds that [`recast`] has no way to write.
pub fn obstacle(source: &str, from: Markup) -> Option<&'static str> {
    let document = Document::parse(source, from);
    let body = &document.body;
    for block in &body.blocks {
        match block.kind {
            BlockKind::Code => return Some("a code block"),
            BlockKind::Table => return Some("a table"),
            BlockKind::Html => return Some("HTML"),
            _ if block.quoted => return Some("a quote"),
            _ => {}
        }
    }
    if body.links.iter().any(|link| link.is_image) {
        return Some("an image");
    }
    if !body.comments.is_empty() || !body.literals.is_empty() {
        return Some("a comment or struck-out text");
    }
    if !document.headings.is_empty() || document.frontmatter.is_some() {
        return Some("a heading");
    }
    let has_marked_item = body.passages.iter().any(|passage| has_telling_marker(source, passage));
    has_marked_item.then_some("a numbered list or a task list")
}

/// Whether the item's marker says something that a plain bullet would not.
fn has_telling_marker(source: &str, passage: &Passage) -> bool {
    let Role::Item { checked, whole, .. } = &passage.role else { return false };
    let marker = source.get(whole.start..passage.span.start).unwrap_or("");
    checked.is_some() || marker.contains(char::is_alphanumeric)
}

/// The paragraphs and bullets of `source`, with their words, code and links. Emphasis is left out.
pub fn recast(source: String, from: Markup, to: Markup) -> String {
    if from == to {
        return source;
    }
    let (document, syntax) = (Document::parse(&source, from), to.syntax());
    let mut result = String::new();
    let mut last_depth = 0;
    for passage in &document.body.passages {
        let depth = passage.list_depth();
        if !result.is_empty() {
            result.push_str(if depth > 0 && depth == last_depth { "\n" } else { "\n\n" });
        }
        let inline = inline(&document, passage, syntax);
        result += &if depth == 0 { inline } else { syntax.list_item(u8::try_from(depth).unwrap_or(u8::MAX), &inline) };
        last_depth = depth;
    }
    result
}

fn inline(document: &Document, passage: &Passage, syntax: &dyn Syntax) -> String {
    let runs: Vec<_> = passage.whole().runs().collect();
    let mut result = String::new();
    for linked in runs.chunk_by(|(a, _), (b, _)| a.link == b.link) {
        let mut label = String::new();
        for styled in linked.chunk_by(|(a, _), (b, _)| a.code == b.code) {
            let text = styled.iter().map(|(_, piece)| piece.text()).collect::<String>().replace('\n', " ");
            syntax.append(&mut label, &if styled[0].0.code { syntax.code(&text) } else { syntax.escape(&text) });
        }
        match linked[0].0.link.and_then(|at| document.body.links.get(at)) {
            Some(link) => syntax.append(&mut result, &syntax.link(&label, &link.destination)),
            None => syntax.append(&mut result, &label),
        }
    }
    result
}
