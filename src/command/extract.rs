//! `adrgate extract`: turns the short decisions of a plan into records.

use std::sync::Arc;

use super::new::{Author, Content, Request};
use super::{Draft, Outcome, Stop};
use crate::base::{Error, Place, Result, Span, Splice, Text, paths, phrasing, splice, words};
use crate::document::plan::{self, GENERATED, PARTS, ShortDecision};
use crate::document::{Document, FALSE_HEADING_HELP, State};
use crate::finding::Finding;
use crate::log::{Destination, links};
use crate::markup::BlockKind;
use crate::markup::markdown::escape;
use crate::snapshot::Snapshot;
use crate::yaml;

pub const DEFAULT_PROFILE: &str = "story";

#[rustfmt::skip]
const CUES: [(&str, &[&str]); 2] = [
    ("Negative", &["but", "however", "at the cost of", "although", "though", "downside", "drawback", "trade off", "tradeoff", "unfortunately", "at the expense of"]),
    ("Neutral", &["neutral", "no impact", "no effect", "unchanged", "unaffected", "either way", "note that"]),
];
const GROUPS: [&str; 3] = ["Positive", "Negative", "Neutral"];

pub struct Plan {
    path: String,
    text: Arc<Text>,
    document: Document,
    /// Those that have no record yet.
    pending: Vec<ShortDecision>,
    total: usize,
}

impl Plan {
    /// Refuses a plan in which a decision lacks a part.
    pub fn read(draft: &Draft, path: &str) -> Outcome<Plan> {
        let missing = || {
            Error::new(format!("cannot read {path}: there is no such file"))
                .help("check the path; files that git ignores are not read")
        };
        let text = draft.text(path)?.ok_or_else(missing)?;
        let document = Document::from_markdown(&text);
        if document.foreign_encoding.is_some() {
            return Err(Error::new(format!("{path} has CR line ends, so it is not edited"))
                .help("save it with LF or CRLF line ends")
                .into());
        }
        let mut pending = plan::decisions(&document);
        let total = pending.len();
        pending.retain(|decision| !decision.is_generated);
        let incomplete = |decision: &ShortDecision| {
            let absent = PARTS.iter().zip(&decision.parts).filter(|(_, span)| span.is_none()).map(|(name, _)| *name);
            let absent: Vec<&str> =
                words::slug(&decision.title).is_empty().then_some("title").into_iter().chain(absent).collect();
            let help = if *absent.first()? == "title" {
                "write it as `### ADR: Title`".to_owned()
            } else {
                format!("add a bullet `- **{}:** …` under the heading", absent[0])
            };
            Some(
                Finding::new(
                    Place::new(path, &text, decision.heading.clone()),
                    format!("this decision has no {}", absent.join(" and no ")),
                )
                .help(help),
            )
        };
        let meant = document.false_headings().filter(|line| text[line.clone()].contains("ADR:"));
        let unread = meant.map(|line| {
            Finding::new(Place::new(path, &text, line), "this decision cannot be read").help(FALSE_HEADING_HELP)
        });
        let findings: Vec<Finding> = pending.iter().filter_map(incomplete).chain(unread).collect();
        match findings.len() {
            0 => Ok(Plan { path: path.to_owned(), text, document, pending, total }),
            count => Err(Stop::Refused(
                Error::new(format!(
                    "{path} has {}; no file was changed",
                    phrasing::count(count, "incomplete decision")
                )),
                findings,
            )),
        }
    }

    /// What to say where there is nothing to extract.
    pub fn notice(&self) -> Option<String> {
        match (self.total, self.pending.len()) {
            (0, _) => Some(format!("{} has no `### ADR: Title` heading, so there is nothing to extract.", self.path)),
            (_, 0) => Some(format!("Each decision in {} has its record already.", self.path)),
            _ => None,
        }
    }

    pub fn extract(&self, draft: &mut Draft, author: Author, story: &str, architecture: Option<&str>) -> Outcome<()> {
        let mut back_links: Vec<Splice> = Vec::new();
        let mut made: Vec<(String, String, &str)> = Vec::new();
        for decision in &self.pending {
            let side = draft.side()?;
            let key = Some(words::title_key(&decision.title));
            if let Some(same) =
                side.records.iter().find(|record| side.log_of(record).dir == author.dir && record.title_key() == key)
            {
                draft.note(format!(
                    "warning: skipped \"{}\", because {} ({}) has that title.",
                    phrasing::excerpt(&decision.title),
                    same.label,
                    same.path
                ));
                continue;
            }
            let has_deciders = side
                .logs
                .iter()
                .any(|log| log.dir == author.dir && log.policy.keys.iter().any(|key| key == "deciders"));
            let decider =
                if has_deciders { Some(author.signature.stamp()?.author) } else { author.signature.author.as_deref() };
            let keys = [("story-ref", yaml::scalar(story))]
                .into_iter()
                .chain(decider.map(|name| ("deciders", format!("[{}]", serde_json::Value::from(name)))))
                .collect();
            let request =
                Request { title: decision.title.clone(), state: State::Accepted, content: Content::default(), keys };
            let with_content = |path: &str, request: &Request| Request {
                content: self.content(&side.snapshot, decision, story, path),
                ..request.clone()
            };
            let path = author.add_with(draft, &request, with_content)?;
            let label = draft.with_record(&path, |_, _, record| Ok(record.label.clone()))?;
            let line = format!(
                "{0}{0}> {GENERATED} [{1}]({2})",
                self.text.newline(),
                escape(&label),
                paths::link(&self.path, &path)
            );
            let end = self.text.line_at(decision.end).end;
            // Text right below would run on into the quote.
            let is_followed = self.text[end..].lines().nth(1).is_some_and(|next| !next.trim().is_empty());
            back_links.push(Splice::insert(end, line + if is_followed { self.text.newline() } else { "" }));
            draft.note(format!("{label} ({}) is accepted and in force.", phrasing::excerpt(&decision.title)));
            made.push((label, path, &decision.title));
        }
        draft.splice(&self.path, &self.text, back_links);
        if let Some(file) = architecture.filter(|_| !made.is_empty()) {
            let items: Vec<String> = made
                .iter()
                .map(|(label, path, title)| {
                    format!("- [{}: {}]({})", escape(label), escape(title), paths::link(file, path))
                })
                .collect();
            list_in_architecture(draft, file, &items)?;
        }
        draft.notes(
            (!made.is_empty()).then(|| "Next: read the new records, then commit them with the plan.".to_owned()),
        );
        Ok(())
    }

    fn content(&self, snapshot: &Snapshot, decision: &ShortDecision, story: &str, path: &str) -> Content {
        let [context, chosen, rationale] =
            decision.parts.clone().map(|span| self.part(snapshot, span.unwrap_or_default(), path));
        let origin =
            format!("This decision comes from {} in [the plan]({}).", escape(story), paths::link(path, &self.path));
        let mut consequences: Vec<(Option<&'static str>, String)> =
            sentences(&rationale).into_iter().map(|sentence| (Some(group_of(&sentence)), sentence)).collect();
        consequences.sort_by_key(|(group, _)| GROUPS.iter().position(|known| Some(*known) == *group));
        Content { context: vec![context, origin], decision: vec![chosen], consequences, sections: Vec::new() }
    }

    /// A part's text without its indentation, and with links that work from the record at `path`.
    fn part(&self, snapshot: &Snapshot, span: Span, path: &str) -> String {
        let inside = self
            .document
            .body
            .links
            .iter()
            .filter(|link| link.is_shown && span.contains(&link.span.start) && link.span.end <= span.end);
        let splices = inside.filter_map(|link| {
            let fragment = &link.destination[links::path_part(&link.destination).len()..];
            let target = match links::resolve(snapshot, &self.path, &link.destination) {
                Destination::Found(target) | Destination::Missing(target) if !link.destination.starts_with('/') => {
                    paths::link(path, &target) + fragment
                }
                _ => link.destination.replace(' ', "%20"),
            };
            // A reference link's definition stays behind in the plan.
            let (replaced, text) = if link.span.contains(&link.destination_span.start) {
                (link.destination_span.clone(), target)
            } else {
                (link.label_span.end..link.span.end, format!("]({target})"))
            };
            (!links::is_url(&link.destination) || !link.span.contains(&link.destination_span.start))
                .then(|| Splice::new(replaced.start - span.start..replaced.end - span.start, text))
        });
        let source = splice::apply(&self.text[span.clone()], splices.collect());
        let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let indent = source.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent_of).min().unwrap_or(0);
        source.lines().map(|line| &line[indent.min(indent_of(line))..]).collect::<Vec<_>>().join("\n")
    }
}

/// Splits at the ends of sentences and of list items. Code and tables stay with the sentence before them.
fn sentences(source: &str) -> Vec<String> {
    let document = Document::from_markdown(source);
    if !document.headings.is_empty() || !document.body.comments.is_empty() || document.frontmatter.is_some() {
        return vec![source.to_owned()];
    }
    let mut sentences = Vec::new();
    for block in &document.body.blocks {
        let prose = source[block.span()].trim_end();
        if !matches!(block.kind, BlockKind::Paragraph | BlockKind::Item) {
            let introduction: Option<String> = sentences.pop();
            sentences.push(introduction.map_or(prose.to_owned(), |sentence| format!("{sentence}\n\n{prose}")));
            continue;
        }
        let mut sentence = String::new();
        let mut words = prose.split_whitespace().peekable();
        while let Some(word) = words.next() {
            sentence.extend([if sentence.is_empty() { "" } else { " " }, word]);
            let is_balanced = sentence.matches('`').count().is_multiple_of(2)
                && sentence.matches(['(', '[']).count() <= sentence.matches([')', ']']).count()
                && sentence.matches("**").count().is_multiple_of(2);
            let ends = word.ends_with(['.', '!', '?'])
                && !["e.g.", "i.e.", "vs.", "cf.", "Dr.", "Mr.", "Ms.", "Mrs.", "approx.", "No."].contains(&word)
                && is_balanced;
            if words.peek().is_none_or(|next| ends && !next.starts_with(char::is_lowercase)) {
                sentences.push(std::mem::take(&mut sentence));
            }
        }
    }
    sentences
}

fn group_of(sentence: &str) -> &'static str {
    let spaced = format!(
        " {} ",
        words::split(sentence.lines().next().unwrap_or("")).collect::<Vec<_>>().join(" ").to_lowercase()
    );
    CUES.iter()
        .find(|(_, cues)| cues.iter().any(|cue| spaced.contains(&format!(" {cue} "))))
        .map_or(GROUPS[0], |(group, _)| group)
}

/// Appends to the document's section on decisions, or else its section 7.
fn list_in_architecture(draft: &mut Draft, file: &str, items: &[String]) -> Result<()> {
    let source = draft.text(file)?.ok_or_else(|| {
        Error::new(format!("cannot read {file}: there is no such file"))
            .help("check the path given to `--architecture-doc`")
    })?;
    let document = Document::from_markdown(&source);
    let is_seventh = |heading: &str| {
        words::strip_prefix_ignore_case(heading, "section ")
            .unwrap_or(heading)
            .strip_prefix('7')
            .is_some_and(|rest| !rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_on_decisions = |heading: &str| {
        !heading.starts_with("ADR:")
            && words::split(heading)
                .any(|word| ["decision", "decisions", "adr", "adrs"].contains(&word.to_lowercase().as_str()))
    };
    let ranked = document.sections().filter(|(_, heading)| is_seventh(&heading.text) || is_on_decisions(&heading.text));
    let best = ranked.min_by_key(|(_, heading)| {
        (!(is_seventh(&heading.text) && is_on_decisions(&heading.text)), !is_seventh(&heading.text), heading.level)
    });
    let (at, _) = best.ok_or_else(|| {
        Error::new(format!("{file} has no section 7 and no section on decisions"))
            .help("add a heading such as `## Decisions` to it")
    })?;
    let end = source[..document.section_span(at).end].trim_end().len();
    let continues_a_list = source[source.line_at(end)].starts_with("- ");
    let addition = format!("{}\n{}", if continues_a_list { "" } else { "\n" }, items.join("\n"));
    draft.splice(
        file,
        &source,
        vec![Splice::insert(source.line_at(end).end, addition.replace('\n', source.newline()))],
    );
    Ok(())
}
