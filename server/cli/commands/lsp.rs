use reglet_lsp::ExitReason;

use crate::console::ExitStatus;

/// Run the language server over standard input and output
#[derive(clap::Args)]
pub struct Args {
    /// Editors pass this by habit; there is no other transport
    #[arg(long = "stdio", hide = true)]
    _stdio: bool,
}

pub fn run(_: Args) -> anyhow::Result<ExitStatus> {
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr);
    log.with_max_level(tracing_subscriber::filter::LevelFilter::ERROR).init();
    match reglet_lsp::serve()? {
        ExitReason::Normal => Ok(ExitStatus::Success),
        ExitReason::NoShutdown => Ok(ExitStatus::Diagnostics),
        ExitReason::TransportError(cause) => anyhow::bail!(cause),
    }
}
