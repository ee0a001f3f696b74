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
    let results: Vec<sarif::Result> = super::fingerprinted(report.findings.iter()).map(result).collect();
    let run = sarif::Run::builder().tool(driver).results(results).column_kind("unicodeCodePoints").build();
    super::to_json(&sarif::Sarif::builder().schema(SCHEMA).version("2.1.0").runs(vec![run]).build())
}

fn descriptor(rule: &Rule) -> sarif::ReportingDescriptor {
    let tags = vec!["documentation".to_owned(), "maintainability".to_owned()];
    sarif::ReportingDescriptor::builder()
        .id(rule.id.name())
        .name(rule.id.name())
        .short_description(&rule.finds.to_owned())
        .full_description(&format!("{} {}", rule.finds, rule.why))
        .help(sarif::MultiformatMessageString::builder().text(rule.text()).markdown(rule.markdown()).build())
        .help_uri(format!("{}/blob/main/docs/rules.md#{}", env!("CARGO_PKG_REPOSITORY"), rule.id.name()))
        .default_configuration(sarif::ReportingConfiguration::builder().level(rule.level.name()).build())
        .properties(sarif::PropertyBag::builder().tags(tags).build())
        .build()
}

fn result((finding, fingerprint): (&Finding, String)) -> sarif::Result {
    let (mut related, mut links) = (Vec::new(), String::new());
    for ((place, label), id) in finding.related.iter().zip(1..) {
        related.push(sarif::Location { id: Some(id), message: Some(message(escape(label))), ..location(place) });
        // Code scanning shows a related location only where the message links to it.
        links += &format!("\n[{}]({id})", escape(label));
    }
    // Code scanning shows no property, so the message names the check too.
    let lead = finding.check.as_ref().map_or(String::new(), |check| format!("{check}: "));
    let properties = finding.check.as_deref().map(|check| {
        let named = BTreeMap::from([("check".to_owned(), check.into())]);
        sarif::PropertyBag::builder().additional_properties(named).build()
    });
    let built = sarif::Result::builder()
        .rule_id(finding.rule_name())
        .level(if finding.level == Level::Error { sarif::ResultLevel::Error } else { sarif::ResultLevel::Warning })
        .message(message(lead + &escape(&super::full_message(finding)) + &links))
        .locations(vec![location(&finding.place)])
        .related_locations(related)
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
        let deleted = region(&Place::new(&file.path, &file.text, splice.span.clone()));
        sarif::Replacement::builder().deleted_region(deleted).inserted_content(inserted).build()
    };
    let replacements: Vec<sarif::Replacement> = splices.iter().map(replacement).collect();
    sarif::ArtifactChange::builder().artifact_location(artifact(file)).replacements(replacements).build()
}

/// Braces would be placeholders, and brackets links.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]")
}

fn message(text: String) -> sarif::Message {
    sarif::Message::builder().text(text).build()
}

fn location(place: &Place) -> sarif::Location {
    let physical = sarif::PhysicalLocation::builder().artifact_location(artifact(place)).region(region(place)).build();
    sarif::Location::builder().physical_location(physical).build()
}

fn artifact(place: &Place) -> sarif::ArtifactLocation {
    sarif::ArtifactLocation::builder().uri(paths::as_uri(&place.path)).build()
}

fn region(place: &Place) -> sarif::Region {
    let (start, end) = (place.start(), place.end());
    sarif::Region::builder()
        .start_line(start.line as i64)
        .start_column(start.column as i64)
        .end_line(end.line as i64)
        .end_column(end.column as i64)
        .build()
}
