use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use reglet_neural::{ModelError, Models};
use rustc_hash::FxHashMap;

use crate::config::Settings;

/// The neural models of each `model` setting, opened once.
#[derive(Default)]
pub struct ModelCache(Mutex<FxHashMap<Option<Arc<Path>>, Arc<Models>>>);

impl ModelCache {
    /// The models that `settings` name, else the built-in ones. After an error, later calls with
    /// that setting return the built-in ones, so that it is reported once.
    pub fn get(&self, settings: &Settings) -> Result<Arc<Models>, ModelError> {
        let mut cache = self.0.lock();
        if let Some(models) = cache.get(&settings.model) {
            return Ok(models.clone());
        }
        let opened = settings.model.as_deref().map(Models::open).transpose();
        let slot =
            cache.entry(settings.model.clone()).or_insert_with(|| Arc::new(Models::built_in()));
        if let Some(models) = opened? {
            *slot = Arc::new(models);
        }
        Ok(slot.clone())
    }

    pub(crate) fn clear(&self) {
        self.0.lock().clear();
    }
}
