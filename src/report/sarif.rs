//! Findings as SARIF 2.1.0, with what GitHub's code scanning requires.

use std::collections::BTreeMap;

use serde_sarif::sarif;

use super::Report;
use crate::base::{Level, Place, Splice, paths};
use crate::edit::{FileEdit, Fix};
use crate::finding::Finding;
use crate::rules::{self, Rule};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// Old findings are included, since code scanning would otherwise close their alerts.
pub fn render(report: &Report) -> String {
    let driver = sarif::ToolComponent::builder()
        .name("adrgate")
        .version(env!("CARGO_PKG_VERSION"))
        .information_uri(env!("CARGO_PKG_REPOSITORY"))
        .rules(rules::ALL.iter().map(|rule| descriptor(rule)).collect::<Vec<_>>())
        .build();
    let results: Vec<sarif::Result> = super::fingerprinted(report.findings.iter())
        .map(|(finding, fingerprint)| result(finding, fingerprint))
        .collect();
    let run = sarif::Run::builder()
        .tool(sarif::Tool::builder().driver(driver).build())
        .results(results)
        .column_kind("unicodeCodePoints")
        .build();
    super::to_json(&sarif::Sarif::builder().schema(SCHEMA).version("2.1.0").runs(vec![run]).build())
}

fn descriptor(rule: &Rule) -> sarif::ReportingDescriptor {
    let text = |text: String| sarif::MultiformatMessageString::builder().text(text).build();
    let level = rule.level.name();
    sarif::ReportingDescriptor::builder()
        .id(rule.id.name())
        .name(rule.id.name())
        .short_description(text(rule.finds.to_owned()))
        .full_description(text(format!("{} {}", rule.finds, rule.why)))
        .help(sarif::MultiformatMessageString::builder().text(rule.text()).markdown(rule.markdown()).build())
        .help_uri(format!("{}/blob/main/docs/rules.md#{}", env!("CARGO_PKG_REPOSITORY"), rule.id.name()))
        .default_configuration(sarif::ReportingConfiguration::builder().level(level).build())
        .properties(
            sarif::PropertyBag::builder().tags(vec!["documentation".to_owned(), "maintainability".to_owned()]).build(),
        )
        .build()
}

fn result(finding: &Finding, fingerprint: String) -> sarif::Result {
    let related = finding.related.iter().zip(1..).map(|((place, label), id): (_, i64)| sarif::Location {
        id: Some(id),
        message: Some(message(escape(label))),
        ..location(place)
    });
    // Code scanning shows a related location only where the message links to it.
    let links: String = finding
        .related
        .iter()
        .zip(1..)
        .map(|((_, label), id): (_, i64)| format!("\n[{}]({id})", escape(label)))
        .collect();
    // Code scanning shows no property, so the message names the check too.
    let lead = finding.check.as_ref().map_or(String::new(), |check| format!("{check}: "));
    let properties = finding.check.as_deref().map(|check| {
        sarif::PropertyBag::builder()
            .additional_properties(BTreeMap::from([("check".to_owned(), check.into())]))
            .build()
    });
    let built = sarif::Result::builder()
        .rule_id(finding.rule_name())
        .level(if finding.level == Level::Error { sarif::ResultLevel::Error } else { sarif::ResultLevel::Warning })
        .message(message(lead + &escape(&super::full_message(finding)) + &links))
        .locations(vec![location(&finding.place)])
        .related_locations(related.collect::<Vec<_>>())
        // upload-sarif adds `primaryLocationLineHash` itself, and warns about any other value for it.
        .partial_fingerprints(BTreeMap::from([("adrgateFinding/v1".to_owned(), fingerprint)]))
        .baseline_state(if finding.is_old { "unchanged" } else { "new" })
        .build();
    let rule_index = finding.rule.map(|rule| rule as i64);
    sarif::Result { rule_index, properties, fixes: finding.fix.as_ref().and_then(fix).map(|fix| vec![fix]), ..built }
}

/// SARIF has no way to say "move this file".
fn fix(fix: &Fix) -> Option<sarif::Fix> {
    let changes: Vec<_> = fix.edits().iter().map(artifact_change).collect();
    (!changes.is_empty())
        .then(|| sarif::Fix::builder().description(message(escape(&fix.title))).artifact_changes(changes).build())
}

fn artifact_change(FileEdit { file, splices }: &FileEdit) -> sarif::ArtifactChange {
    let replacement = |splice: &Splice| {
        let inserted = sarif::ArtifactContent::builder().text(splice.text.clone()).build();
        sarif::Replacement::builder()
            .deleted_region(region(&Place::new(&file.path, &file.text, splice.span.clone())))
            .inserted_content(inserted)
            .build()
    };
    sarif::ArtifactChange::builder()
        .artifact_location(artifact(file))
        .replacements(splices.iter().map(replacement).collect::<Vec<_>>())
        .build()
}

/// Braces would be placeholders, and brackets links.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]")
}

fn message(text: String) -> sarif::Message {
    sarif::Message::builder().text(text).build()
}

fn location(place: &Place) -> sarif::Location {
    sarif::Location::builder()
        .physical_location(
            sarif::PhysicalLocation::builder().artifact_location(artifact(place)).region(region(place)).build(),
        )
        .build()
}

fn artifact(place: &Place) -> sarif::ArtifactLocation {
    sarif::ArtifactLocation::builder().uri(paths::as_uri(&place.path)).build()
}

fn region(place: &Place) -> sarif::Region {
    let (start, end) = (place.start(), place.end());
    let [start_line, start_column, end_line, end_column] =
        [start.line, start.column, end.line, end.column].map(|number| number as i64);
    sarif::Region::builder()
        .start_line(start_line)
        .start_column(start_column)
        .end_line(end_line)
        .end_column(end_column)
        .build()
}
