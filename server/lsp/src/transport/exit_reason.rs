/// Why the server stopped.
#[derive(Debug)]
pub enum ExitReason {
    /// The editor asked, or has gone.
    Normal,
    /// `exit` came without `shutdown`, for which LSP prescribes a failure status.
    NoShutdown,
    TransportError(String),
}
