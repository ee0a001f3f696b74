//! A team's own generated indexes: what each one's file says, and what it should say.

mod assertions;
mod format;
mod records;

use std::sync::{Arc, OnceLock};

use self::format::Format;
use super::Index;
use crate::base::{self, Error, Place, Result, Span, Splice, Text, paths, splice};
use crate::config::views::{BadMarker, Extent, ViewSettings};
use crate::config::{FILE, Policy};
use crate::document::name::Name;
use crate::log::{Catalog, LogId};
use crate::markup::Markup;
use crate::snapshot::{Content, Found, Kind, MAX_FILE_BYTES};
use crate::template::{self, Assertion, IsPath};

pub use assertions::Assertions;

pub struct View {
    pub log: LogId,
    pub settings: ViewSettings,
    /// The text of the view's file, which is empty where there is no such file.
    pub text: Arc<Text>,
    pub exists: bool,
    pub extent: std::result::Result<Extent, BadMarker>,
    update: OnceLock<Result<Option<Splice>>>,
}

/// The views that may be written, and why the first of the others may not.
pub fn read_all(catalog: &Catalog, indexes: &[Vec<Index>]) -> (Vec<View>, Option<Error>) {
    let (mut views, mut refusal) = (Vec::new(), None);
    for log in &catalog.logs {
        for settings in &log.policy.views {
            match View::read(catalog, indexes, log.at, settings, &views) {
                Ok(view) => views.push(view),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
    }
    (views, refusal)
}

/// Whether a log's templates and assertions work, as far as that can be told without its records.
pub fn are_valid(policy: &Policy) -> bool {
    let no_path: IsPath = Arc::new(|_, _| false);
    let renders = |view: &ViewSettings| {
        let escape = Format::of(&view.file).escape();
        template::render(&view.template, Vec::new(), &records::VOCABULARY, escape, Arc::clone(&no_path)).is_ok()
    };
    let compiles =
        |expression: &String| Assertion::new(expression, 0, &records::VOCABULARY, Arc::clone(&no_path)).is_ok();
    policy.views.iter().all(renders) && policy.checks.iter().filter_map(|check| check.assert.as_ref()).all(compiles)
}

/// Whether a new file could change what a log's templates and assertions give.
pub fn test_paths(policy: &Policy) -> bool {
    let mut assertions = policy.checks.iter().filter_map(|check| check.assert.as_ref());
    policy.views.iter().any(|view| template::tests_paths(&view.template))
        || assertions.any(|expression| template::tests_paths(&format!("{{{{ {expression} }}}}")))
}

impl View {
    fn read(
        catalog: &Catalog,
        indexes: &[Vec<Index>],
        log: LogId,
        settings: &ViewSettings,
        earlier: &[View],
    ) -> Result<View> {
        if settings.between.as_ref().is_some_and(|[start, end]| start == end) {
            return Err(Error::new(format!("invalid {FILE}: the two markers of a view are the same"))
                .help("give the end a marker of its own, such as \"<!-- list:end -->\"")
                .at(settings.place_of("between", &catalog.settings)));
        }
        let found = read_file(catalog, settings)?;
        let exists = found.is_some();
        let text = found.unwrap_or_default();
        let extent = settings.extent(&text);
        let view = View { log, settings: settings.clone(), text, exists, extent, update: OnceLock::new() };
        require_alone(catalog, indexes, &view, earlier)?;
        Ok(view)
    }

    pub fn path(&self) -> &str {
        &self.settings.file
    }

    pub fn place(&self, span: Span) -> Place {
        Place::new(self.path(), &self.text, span)
    }

    pub fn holds(&self, place: &Place) -> bool {
        place.path == self.path() && self.extent.as_ref().is_ok_and(|extent| extent.content.contains(&place.span.start))
    }

    /// The splice that brings the view up to date: none if it is current, or if its markers are wrong.
    pub fn update(&self, catalog: &Arc<Catalog>) -> Result<Option<&Splice>> {
        self.update.get_or_init(|| self.compute_update(catalog)).as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    fn compute_update(&self, catalog: &Arc<Catalog>) -> Result<Option<Splice>> {
        let output = self.render(catalog)?;
        let Ok(extent) = &self.extent else { return Ok(None) };
        let wanted = self.fit(output, extent);
        if self.exists && Format::of(self.path()).agree(&self.text[extent.content.clone()], &wanted) {
            return Ok(None);
        }
        let update = Splice::new(extent.content.clone(), wanted).replacing(&self.text[extent.content.clone()]);
        self.require_readable(catalog, &Text::new(splice::apply(&self.text, vec![update.clone()])))?;
        Ok(Some(update))
    }

    fn render(&self, catalog: &Arc<Catalog>) -> Result<String> {
        let format = Format::of(self.path());
        let records = records::all(catalog, self.log, self.path()).into_iter().map(|(_, record)| record).collect();
        let is_path = records::path_test(catalog);
        match template::render(&self.settings.template, records, &records::VOCABULARY, format.escape(), is_path) {
            Ok(output) => Ok(format.finish(output)),
            Err(problem) => Err(self.failure(catalog, &problem.message, &problem.help, problem.span)),
        }
    }

    /// `output` with the file's line ends, and with the markers left on their own lines.
    fn fit(&self, mut output: String, extent: &Extent) -> String {
        if extent.is_inline {
            let line = output.trim_end_matches('\n');
            output = if line.contains('\n') { format!("\n{line}\n") } else { line.to_owned() };
        } else if !output.is_empty() && !output.ends_with('\n') {
            output.push('\n');
        }
        match self.text.newline() {
            "\n" => output,
            newline => output.replace(newline, "\n").replace('\n', newline),
        }
    }

    /// Refuses a result that the next run, or the file's own readers, could not read.
    fn require_readable(&self, catalog: &Catalog, result: &Text) -> Result<()> {
        let refuse = |message: &str, help: &str| Err(self.failure(catalog, message, help, 0..0));
        if result.len() > MAX_FILE_BYTES {
            return refuse("the file would be larger than the limit of 4 MiB", "split the view in two");
        }
        if result.contains('\0') {
            return refuse("the template writes a NUL character", "remove it from the template or the record");
        }
        if let Err(bad) = self.settings.extent(result) {
            let message = format!("the template writes the marker `{}`", bad.marker);
            return refuse(&message, "leave the markers out of the template, and put each on a line of its own");
        }
        if paths::extension(self.path()).eq_ignore_ascii_case("json")
            && self.settings.between.is_none()
            && let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(&result[result.start()..])
        {
            let help = "values come with their own quotes; part items with `{% if not loop.last %},{% endif %}`";
            return refuse(&format!("the result is not JSON: {error}"), help);
        }
        Ok(())
    }

    fn failure(&self, catalog: &Catalog, message: &str, help: &str, span: Span) -> Error {
        Error::new(format!("cannot make the view {}: {message}", self.path()))
            .help(help)
            .at(self.settings.place_in_template(span, &catalog.settings))
    }
}

/// The text of the file that a view writes, or nothing if it is yet to be made. Refuses a file that must be left alone.
fn read_file(catalog: &Catalog, view: &ViewSettings) -> Result<Option<Arc<Text>>> {
    let (path, snapshot) = (view.file.as_str(), &catalog.snapshot);
    let refuse = |why: &str, help: &str| Err(refusal(catalog, view, why, help));
    let elsewhere = "give the view a file of its own, such as `docs/decisions.md`";
    for part in paths::upwards(path) {
        match snapshot.entry(part).map(|entry| entry.kind) {
            Some(Kind::Symlink) => return refuse(&format!("{part} is a symlink"), "name the real file"),
            Some(Kind::Submodule) => return refuse(&format!("{part} is another repository"), elsewhere),
            Some(Kind::File) if part != path => return refuse(&format!("{part} is no folder"), elsewhere),
            _ => {}
        }
    }
    if snapshot.has_folder(path) {
        return refuse("it is a folder", elsewhere);
    }
    // Some file systems ignore letter case.
    if catalog.records.iter().any(|record| record.path.eq_ignore_ascii_case(path)) {
        return refuse("it is a record", elsewhere);
    }
    if Markup::of(path).is_some() && catalog.is_log_matter(path) && Name::of(paths::file_name(path)).follows_a_scheme()
    {
        return refuse("it is named like a record", elsewhere);
    }
    if catalog.logs.iter().flat_map(|log| &log.templates).any(|template| template.path == path) {
        return refuse("it is the template for new records", elsewhere);
    }
    if catalog.settings.are_in(path) || snapshot.find(FILE) == Found::File(path.to_owned()) {
        return refuse("it holds the settings", elsewhere);
    }
    match snapshot.read(path)? {
        None => Ok(None),
        Some(Content::TooLarge) => refuse("it is larger than the limit of 4 MiB", elsewhere),
        Some(Content::Bytes(bytes)) => match base::decode(bytes) {
            decoded if decoded.is_editable() => Ok(Some(decoded.text)),
            _ => refuse("it is not UTF-8 text", "save it as UTF-8"),
        },
    }
}

/// Refuses a view that would write where one of the `earlier` views or a built-in region does.
fn require_alone(catalog: &Catalog, indexes: &[Vec<Index>], view: &View, earlier: &[View]) -> Result<()> {
    let refuse = |why: &str, help: &str| Err(refusal(catalog, &view.settings, why, help));
    let own_markers = "give each its own file, or its own pair of markers under `between`";
    for other in earlier.iter().filter(|other| other.path().eq_ignore_ascii_case(view.path())) {
        let (ours, theirs) = (&view.settings.between, &other.settings.between);
        let is_shared = ours.is_none() || theirs.is_none() || ours == theirs || other.path() != view.path();
        if is_shared || other.extent.as_ref().is_ok_and(|extent| overlaps(view, &extent.content)) {
            return refuse("another view writes the same part of it", own_markers);
        }
    }
    let indexes = indexes.iter().flatten().filter(|index| index.page.path == view.path());
    if let Some(region) = indexes.flat_map(|index| &index.regions).find(|region| overlaps(view, &region.content)) {
        let why = format!("the built-in region `{}` is in the same part of it", region.kind.name());
        return refuse(&why, "remove that region's markers, or give the view others");
    }
    Ok(())
}

fn overlaps(view: &View, span: &Span) -> bool {
    view.extent.as_ref().is_ok_and(|extent| extent.content.start <= span.end && span.start <= extent.content.end)
}

fn refusal(catalog: &Catalog, view: &ViewSettings, why: &str, help: &str) -> Error {
    Error::new(format!("a view cannot write {}: {why}", view.file))
        .help(help)
        .at(view.place_of("file", &catalog.settings))
}
