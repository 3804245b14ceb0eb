/// Why a model cannot be read or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the file is damaged, or is not a model ({0})")]
    Damaged(String),
    #[error("expected a `{expected}` model, found a `{found}` model")]
    OtherModel { found: String, expected: &'static str },
    #[error("expected format version {expected}, found {found}; train the model again")]
    OtherVersion { found: u32, expected: u32 },
    #[error("training diverged at step {0}; try a lower learning rate")]
    Diverged(u64),
    #[error(transparent)]
    Tensor(#[from] candle_core::Error),
}

impl Error {
    pub(crate) fn from_damaged_file(cause: impl ToString) -> Self {
        // candle's messages may end in a backtrace.
        Self::Damaged(cause.to_string().lines().next().unwrap_or_default().into())
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
