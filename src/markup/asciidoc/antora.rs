//! Antora, which names a file by its module and family rather than by its path: `module:partial$a/b.adoc`.

use super::{attributes, line};
use crate::base::paths;

const FAMILIES: [&str; 5] = ["pages", "partials", "examples", "images", "attachments"];

/// The parts of `<modules>/<module>/<family>/<path>`.
#[derive(Clone, Copy)]
pub struct Resource<'a> {
    /// The folder that holds all modules of the component.
    pub modules: &'a str,
    pub module: &'a str,
    pub family: &'a str,
    pub path: &'a str,
}

impl<'a> Resource<'a> {
    /// `None` for a file that is not laid out as Antora's are.
    pub fn of(file: &'a str) -> Option<Resource<'a>> {
        for modules in paths::ancestors(file).filter(|folder| paths::file_name(folder) == "modules") {
            let mut parts = paths::below(file, modules)?.splitn(3, '/');
            if let (Some(module), Some(family), Some(path)) = (parts.next(), parts.next(), parts.next())
                && FAMILIES.contains(&family)
            {
                return Some(Resource { modules, module, family, path });
            }
        }
        None
    }

    pub fn folder(&self, family: &str) -> String {
        format!("{}/{}/{family}", self.modules, self.module)
    }

    /// The file that makes the folder a component.
    pub fn descriptor(&self) -> String {
        paths::join(paths::parent(self.modules), "antora.yml")
    }

    /// The file that `id` names from here. `None` for one of another component or version.
    pub fn resolve(&self, id: &str) -> Option<String> {
        let (module, rest) = id.split_once(':').unwrap_or((self.module, id));
        if rest.contains(':') || id.contains('@') || module.is_empty() {
            return None;
        }
        let (family, path) = rest.split_once('$').unwrap_or(("page", rest));
        let mut folder = format!("{}/{module}/{family}s", self.modules);
        if path.starts_with("./") {
            folder = paths::join(&folder, paths::parent(self.path));
        }
        paths::resolve(folder.trim_end_matches('/'), path.trim_start_matches('/'))
    }

    /// The id by which a file here names `target`. `None` where that is not in the component.
    pub fn id_of(&self, target: &str) -> Option<String> {
        let target = Resource::of(target).filter(|target| target.modules == self.modules)?;
        let mut id = String::new();
        if target.module != self.module {
            id.extend([target.module, ":"]);
        }
        if target.family != "pages" {
            id.extend([target.family.trim_end_matches('s'), "$"]);
        }
        Some(id + target.path)
    }
}

/// The ids in the `:page-aliases:` of a page's source.
pub fn aliases(text: &str) -> Vec<String> {
    let mut ids = Vec::new();
    let start = text.find("\n:page-aliases:").map_or(text.len(), |at| at + 1);
    for line in line::split(text, start..text.len()) {
        let list = attributes::entry(line.text).map_or(line.text, |(_, value)| value);
        let listed = list.trim_end_matches('\\').split(',').map(str::trim);
        ids.extend(listed.filter(|id| !id.is_empty()).map(str::to_owned));
        if !line.text.ends_with('\\') {
            break;
        }
    }
    ids
}

/// The component that an id names, and the id within it: `shop` and `ROOT:a.adoc` for `shop::a.adoc`.
pub fn split_component(id: &str) -> Option<(&str, String)> {
    let (component, rest) = id.split_once(':').filter(|_| !id.contains('@'))?;
    let (module, _) = rest.split_once(':')?;
    Some((component, if module.is_empty() { format!("ROOT{rest}") } else { rest.to_owned() }))
}
