//! One module a command. Each has `Args`, whose doc comment is its help, and `run`.

use crate::console::ExitStatus;

macro_rules! commands {
    ($($command:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($command($module::Args),)*
        }

        impl Command {
            pub fn run(self) -> anyhow::Result<ExitStatus> {
                match self {
                    $(Self::$command(args) => $module::run(args),)*
                }
            }
        }
    };
}

mod add;
mod arrange;
mod check;
mod completions;
mod eval;
mod export;
mod fmt;
mod import;
mod init;
mod lsp;
mod preview;
mod rule;
mod suggest;
mod tidy;
mod train;

commands! {
    Lsp => lsp,
    Check => check,
    Suggest => suggest,
    Add => add,
    Arrange => arrange,
    Tidy => tidy,
    Fmt => fmt,
    Preview => preview,
    Import => import,
    Export => export,
    Eval => eval,
    Train => train,
    Init => init,
    Rule => rule,
    Completions => completions,
}
