//! The text that a new record starts from, before anything of its own is filled in.

use super::Composer;
use crate::base::{Span, Splice, paths, splice, text, words};
use crate::config::Metadata;
use crate::document::Document;
use crate::document::vocabulary::{self, Topic};
use crate::log::{Destination, Page, Record, habits, links};
use crate::markup::{BlockKind, Carrier, Markup};

pub struct Skeleton {
    /// With LF line ends and no BOM.
    pub text: String,
    pub is_template: bool,
}

const USUAL_SECTIONS: [&str; 3] = ["Context", "Decision", "Consequences"];

impl Composer<'_> {
    pub(super) fn skeleton(&self, path: &str) -> Skeleton {
        let usable = self.log.templates.iter().filter(|template| {
            template.document.markup == Markup::Markdown && template.document.sections().next().is_some()
        });
        // Of several, the nearest one with the plainest name is the default.
        let template =
            usable.min_by_key(|template| (!paths::is_within(path, paths::parent(&template.path)), template.path.len()));
        let model = self
            .recent
            .iter()
            .filter(|record| self.log.policy.learns && record.document.is_read_in_full())
            .min_by_key(|record| record.document.status().is_none());
        let text = match (template, model) {
            (Some(template), _) => self.template_text(template, path),
            (None, Some(model)) => self.model_text(model),
            (None, None) => self.profile_text(),
        };
        Skeleton { text: text.trim_start_matches(text::BOM).replace("\r\n", "\n"), is_template: template.is_some() }
    }

    /// The template with its links made to work from `path`. Its sample links lose their targets.
    fn template_text(&self, template: &Page, path: &str) -> String {
        let source = &template.document.text;
        let in_body = template
            .document
            .body
            .links
            .iter()
            .filter(|link| link.is_shown && link.span.start >= template.document.body_start());
        let splices =
            in_body.filter_map(|link| match links::resolve(&self.side.snapshot, &template.path, &link.destination) {
                Destination::Found(target) => links::repoint(source, link, path, &target),
                Destination::Missing(_) if link.label_span.start > link.span.start => {
                    Some(Splice::new(link.span.clone(), &source[link.label_span.clone()]))
                }
                _ => None,
            });
        splice::apply(source, splices.collect())
    }

    /// The model's frontmatter, title and field lines, and the headings that its neighbours share.
    fn model_text(&self, model: &Record) -> String {
        let (document, source) = (&model.document, &model.document.text);
        let title = document.title.as_ref().filter(|title| title.heading.is_some());
        let header_end = document
            .sections()
            .map(|(_, heading)| heading.span().start)
            .find(|start| title.is_none_or(|title| *start > title.span.start))
            .unwrap_or(source.len());
        let licence = document.body.comments.first().filter(|comment| {
            title.is_some_and(|title| comment.end <= title.span.start)
                && self.is_shared(|other| other.text.contains(&source[(*comment).clone()]))
        });
        let mut parts: Vec<String> = [
            document.frontmatter.as_ref().map(|frontmatter| &frontmatter.span),
            licence,
            title.map(|title| &title.span),
        ]
        .into_iter()
        .flatten()
        .map(|span| source[span.clone()].trim_end().to_owned())
        .collect();

        let is_usual = |key: &str| {
            vocabulary::is_label(key) || self.is_shared(|other| other.fields.iter().any(|field| field.key == key))
        };
        let mut lines: Vec<Span> = document
            .fields
            .iter()
            .filter(|field| {
                field.carrier != Carrier::Frontmatter
                    && field.label_span.start < header_end
                    && is_usual(&field.key)
                    && (!source[source.line_at(field.label_span.start)].starts_with('>')
                        || ["status", "date"].contains(&field.key.as_str()))
            })
            .map(|field| {
                let table =
                    document.body.block_at(field.label_span.start).filter(|block| block.kind == BlockKind::Table);
                source.whole_lines(&table.map_or(field.label_span.clone(), |table| table.span()))
            })
            .collect();
        lines.dedup();
        parts.extend(
            lines
                .chunk_by(|a, b| {
                    !["\n\n", "\n\r\n"].iter().any(|gap| source[a.end - 1..b.start.max(a.end)].contains(gap))
                })
                .map(|group| group.iter().map(|line| &source[line.clone()]).collect::<String>().trim_end().to_owned()),
        );

        let is_kept = |key: &str| {
            self.is_shared(|other| habits::kindred_section(other, key).is_some())
                || matches!(Topic::of(key), Some(Topic::Context | Topic::Decision))
        };
        let mut headings: Vec<&str> = Vec::new();
        for (at, heading) in document.top_sections().filter(|(_, heading)| is_kept(&heading.key)) {
            let stated = document
                .fields
                .iter()
                .find(|field| field.carrier == Carrier::Section && heading.span().contains(&field.label_span.start));
            if !headings.contains(&heading.key.as_str()) {
                headings.push(&heading.key);
                parts.push(source[heading.span()].to_owned());
                let block = document.section_blocks(at).first().filter(|_| stated.is_some());
                parts.extend(block.map(|block| source[source.line_at(block.span().start)].to_owned()));
            }
        }
        if headings.iter().all(|key| vocabulary::is_header_section(key)) {
            parts.extend(USUAL_SECTIONS.map(|name| format!("## {name}")));
        }
        parts.join("\n\n") + "\n"
    }

    /// Whether most of the newest records have something.
    pub(super) fn is_shared(&self, has: impl Fn(&Document) -> bool) -> bool {
        self.recent.iter().filter(|record| has(&record.document)).count() * 2 > self.recent.len()
    }

    fn profile_text(&self) -> String {
        let policy = &self.log.policy;
        let has_status_section = policy.sections.iter().any(|name| name.eq_ignore_ascii_case("status"));
        let mut fields: Vec<&str> = policy.require.iter().map(String::as_str).collect();
        fields.extend(["status", "date"].into_iter().filter(|name| {
            !policy.requires(name) && (policy.allows_key(name) || policy.metadata != Metadata::Frontmatter)
        }));
        let value = |name: &str| if name.eq_ignore_ascii_case("version") { "1.0" } else { self.filler() };
        let lines = |line: &dyn Fn(&str) -> String| -> String { fields.iter().map(|name| line(name)).collect() };
        let label = |name: &str| words::capitalise(name);
        let mut text = match policy.metadata {
            Metadata::Frontmatter | Metadata::Any => format!(
                "---\n{}---\n\n# Title\n",
                lines(&|name| format!("{name}: {}\n", if name == "status" { "proposed" } else { value(name) }))
            ),
            Metadata::Bold => {
                format!("# Title\n\n{}\n---\n", lines(&|name| format!("**{}:** {}  \n", label(name), value(name))))
            }
            Metadata::Section => format!(
                "# Title\n{}",
                lines(&|name| if name == "status" {
                    String::new()
                } else {
                    format!("\n{}: {}\n", label(name), value(name))
                })
            ),
        };
        let mut sections: Vec<&str> =
            policy.sections.iter().chain(&policy.expected_sections).map(String::as_str).collect();
        if sections.is_empty() {
            sections.extend(USUAL_SECTIONS);
        }
        if !has_status_section && policy.metadata == Metadata::Section {
            sections.insert(0, "Status");
        }
        for name in sections {
            text.push_str(&format!(
                "\n## {name}\n{}",
                if name.eq_ignore_ascii_case("status") { "\nProposed\n" } else { "" }
            ));
        }
        text
    }

    pub(super) fn filler(&self) -> &str {
        self.log.policy.filler.as_deref().unwrap_or("None recorded.")
    }
}
