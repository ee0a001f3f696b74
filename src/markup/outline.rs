//! A reader's view of a document as JSON, which CI compares with that of the markup's reference implementation.

use std::path::Path;

use serde_json::{Value, json};

use super::passage::{Passage, Role};
use super::{Markup, rows};
use crate::base::{self, phrasing};

fn outline(markup: Markup, bytes: Vec<u8>) -> Value {
    let text = base::decode(bytes).text;
    let body = markup.syntax().parse(&text, text.start()..text.len());
    let line = |passage: &Passage| phrasing::one_line(&passage.text);
    let with_role = |is_it: fn(&Role) -> bool| -> Vec<String> {
        body.passages.iter().filter(|passage| is_it(&passage.role)).map(line).collect()
    };
    let table_rows = rows::by_row(&body.passages).filter(|cells| matches!(cells[0].role, Role::Cell { .. }));
    json!({
        "headings": body.headlines.iter().map(|heading| json!([heading.level, heading.text.as_str()])).collect::<Value>(),
        "fields": body.fields.iter().map(|field| json!([field.label.as_str(), line(&field.value)])).collect::<Value>(),
        "links": body.links.iter().filter(|link| link.is_shown).map(|link| link.destination.as_str()).collect::<Value>(),
        "paragraphs": with_role(|role| *role == Role::Paragraph),
        "items": with_role(|role| matches!(role, Role::Item { .. })),
        "rows": table_rows.map(|cells| cells.iter().map(line).collect::<Value>()).collect::<Value>(),
        "code": body.literal_text(&text),
        "comments": body.comments.len(),
    })
}

#[test]
#[ignore = "a tool for .ci/tests, which name the files in OUTLINE_FILES, one to a line"]
fn print_outlines() {
    for path in std::env::var("OUTLINE_FILES").unwrap().lines() {
        let bytes = std::fs::read(Path::new(path)).unwrap();
        println!("\noutline {}", outline(Markup::assumed(path), bytes));
    }
}
