//! A team's own generated indexes: what each one's file says, and what it should say.

mod assertions;
mod format;
mod records;
mod target;

use std::sync::{Arc, OnceLock};

use self::format::Format;
use super::Index;
use crate::base::{Error, Place, Result, Span, Splice, Text, paths, splice};
use crate::config::views::{BadMarker, Extent, ViewSettings};
use crate::config::{FILE, Policy};
use crate::log::{Catalog, LogId};
use crate::snapshot::MAX_FILE_BYTES;
use crate::template::{self, Assertion, IsPath};

pub use assertions::Assertions;

pub struct View {
    pub log: LogId,
    pub settings: ViewSettings,
    /// Empty for a file that is not there.
    pub text: Arc<Text>,
    pub exists: bool,
    pub extent: std::result::Result<Extent, BadMarker>,
    update: OnceLock<Result<Option<Splice>>>,
}

/// The views that may be written. If some may not, `refusal` says why for the first of them.
#[derive(Default)]
pub struct Views {
    pub usable: Vec<View>,
    pub refusal: Option<Error>,
}

impl Views {
    pub fn read(catalog: &Catalog, indexes: &[Vec<Index>]) -> Views {
        let mut views = Views::default();
        for log in &catalog.logs {
            for settings in &log.policy.views {
                match View::read(catalog, indexes, log.at, settings, &views.usable) {
                    Ok(view) => views.usable.push(view),
                    Err(error) => views.refusal = views.refusal.or(Some(error)),
                }
            }
        }
        views
    }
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
        let found = target::read(catalog, settings)?;
        let exists = found.is_some();
        let text = found.unwrap_or_default();
        let extent = settings.extent(&text);
        let view = View { log, settings: settings.clone(), text, exists, extent, update: OnceLock::new() };
        target::require_alone(catalog, indexes, &view, earlier)?;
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

    /// The splice that brings it up to date: none if it is current, or if its markers are wrong.
    pub fn update(&self, catalog: &Arc<Catalog>) -> Result<Option<&Splice>> {
        self.update.get_or_init(|| self.work_out(catalog)).as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    fn work_out(&self, catalog: &Arc<Catalog>) -> Result<Option<Splice>> {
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
    fn require_readable(&self, catalog: &Arc<Catalog>, result: &Text) -> Result<()> {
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

    fn failure(&self, catalog: &Arc<Catalog>, message: &str, help: &str, span: Span) -> Error {
        Error::new(format!("cannot make the view {}: {message}", self.path()))
            .help(help)
            .at(self.settings.place_in_template(span, &catalog.settings))
    }
}
