use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::Model;
use crate::graph::Graph;
use crate::transformer::Transformer;

/// The models that a project uses. Built-in models are loaded lazily.
#[derive(Default)]
pub struct Models {
    transformer: OnceLock<Transformer>,
    graph: OnceLock<Graph>,
}

/// A project's own model that cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: cannot use this model: {cause}", path.display())]
pub struct ModelError {
    pub path: PathBuf,
    pub cause: String,
}

impl Models {
    pub fn built_in() -> Self {
        Self::default()
    }

    /// Loads and validates the models in `directory`. A missing model falls back to the built-in
    /// one.
    pub fn open(directory: &Path) -> Result<Self, ModelError> {
        let models = Self { transformer: read_model(directory)?, graph: read_model(directory)? };
        if models.transformer.get().is_none() && models.graph.get().is_none() {
            let cause = format!(
                "there is no {} or {} here; `reglet train` writes them",
                Transformer::file_name(),
                Graph::file_name()
            );
            return Err(ModelError { path: directory.into(), cause });
        }
        Ok(models)
    }

    pub fn transformer(&self) -> &Transformer {
        self.transformer.get_or_init(load_built_in)
    }

    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(load_built_in)
    }
}

fn load_built_in<M: Model>() -> M {
    M::load(M::BUILT_IN).expect("the built-in weights match their model's architecture")
}

fn read_model<M: Model>(directory: &Path) -> Result<OnceLock<M>, ModelError> {
    let path = directory.join(M::file_name());
    let model = match std::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(OnceLock::new()),
        Err(error) => Err(error.to_string()),
        Ok(file) => M::load(&file).map_err(|error| error.to_string()),
    };
    model.map(OnceLock::from).map_err(|cause| ModelError { path, cause })
}
