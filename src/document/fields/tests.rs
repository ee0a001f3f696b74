use super::HeaderReader;
use crate::document::vocabulary::Basis;
use crate::document::{Document, State, StatusKind, Target};
use crate::markup::passage::Passage;
use crate::markup::{Body, Markup, NativeField};

fn read(text: &str) -> Document {
    Document::parse(text, Markup::Markdown)
}

#[test]
fn fields_state_and_prose_implies() {
    for (header, status, relation) in [
        ("Status: Superseded by ADR-9", Basis::Stated, Basis::Stated),
        ("## Status\n\nAccepted\n\nSupersedes ADR-9", Basis::Stated, Basis::Stated),
        ("Status: Superseded, see ADR-9", Basis::Stated, Basis::Inferred),
        ("Status: Superseded\n\nThis was replaced by ADR-9.", Basis::Stated, Basis::Inferred),
        ("Status: Accepted. Supersedes the transport part of ADR-9", Basis::Stated, Basis::Inferred),
        ("Superseded by ADR-9.", Basis::Inferred, Basis::Inferred),
    ] {
        let document = read(&format!("# Title\n\n{header}\n\n## Context\n\nWhy.\n"));
        assert_eq!((document.statuses[0].basis, document.relations[0].basis), (status, relation), "{header}");
    }
}

#[test]
fn a_frontmatter_value_may_hold_a_link() {
    let document = read("---\nstatus: superseded by [nine](0009-x.md)\nrelated: 0002_a_b.md\n---\n# Title\n");
    let targets: Vec<&Target> = document.relations.iter().map(|relation| &relation.target).collect();
    assert_eq!(targets, [&Target::Link(0), &Target::File("0002_a_b.md".to_owned())]);
    assert_eq!(document.body.links[0].destination, "0009-x.md");
}

#[test]
fn a_native_field_is_read_like_any_other() {
    let field = NativeField { label: "Status".into(), label_span: 1..7, value: Passage::verbatim("Accepted", 9..17) };
    let mut body = Body::default();
    body.fields.push(field);
    let mut metadata = HeaderReader::default();
    metadata.read_body(Markup::Markdown.syntax(), "", &mut body, &[], None);
    assert_eq!(metadata.statuses[0].kind, StatusKind::State(State::Accepted));
    assert_eq!((metadata.fields[0].key.as_str(), metadata.fields[0].span.clone()), ("status", 9..17));
}
