//! Finds the document that answers to a path at which there is no file.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use foldhash::HashMap;

use crate::markup::links::Aim;
use crate::markup::{LinkKind, Markup};
use crate::snapshot::{ContentKey, Snapshot};

/// The aliases that each blob declares. A blob never changes, so it is read once for all documents and sides.
static DECLARED: LazyLock<Mutex<HashMap<ContentKey, Arc<[String]>>>> = LazyLock::new(Mutex::default);

/// For each folder that was asked about, its documents by the paths that they answer to.
#[derive(Default)]
pub struct Aliases(HashMap<String, HashMap<String, String>>);

impl Aliases {
    /// Whether a document in or below `folder` defines `label`.
    pub fn has_label(&mut self, snapshot: &Snapshot, folder: &str, label: &str) -> bool {
        self.owner(snapshot, folder, &format!("#{}", label.to_lowercase())).is_some()
    }

    /// The document in or below `folder` that answers to `path`.
    pub fn owner(&mut self, snapshot: &Snapshot, folder: &str, path: &str) -> Option<String> {
        self.0.entry(folder.to_owned()).or_insert_with(|| gather(snapshot, folder)).get(path).cloned()
    }
}

fn gather(snapshot: &Snapshot, folder: &str) -> HashMap<String, String> {
    let mut owners = HashMap::default();
    for (path, _) in snapshot.files(folder) {
        let Some(markup) = Markup::of(path) else { continue };
        for alias in declared(snapshot, path, markup).iter() {
            if alias.starts_with('#') {
                owners.insert(alias.to_lowercase(), path.to_owned());
            } else if let Aim::Path(former) = markup.syntax().aim(path, alias, LinkKind::DocumentId) {
                owners.insert(former, path.to_owned());
            }
        }
    }
    owners
}

fn declared(snapshot: &Snapshot, path: &str, markup: Markup) -> Arc<[String]> {
    let read = || snapshot.text(path).map_or_else(Arc::default, |text| markup.syntax().aliases(&text).into());
    let Some(blob @ ContentKey::Object(_)) = snapshot.content_key(path) else { return read() };
    let mut known = DECLARED.lock().unwrap_or_else(PoisonError::into_inner);
    Arc::clone(known.entry(blob).or_insert_with(read))
}
