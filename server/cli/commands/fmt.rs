use reglet_project::{FileError, is_layout};
use reglet_source::{SourceChange, Span, TextEdit};
use reglet_syntax::LayoutDocument;

use crate::console::{self, ExitStatus};
use crate::inputs::Inputs;

/// Format layouts, keeping every comment
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Change nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitStatus> {
    let mut job = args.inputs.discover();
    job.inputs.retain(|input| input.file.is_explicit || is_layout(&input.file.name));
    let outcomes = job.map_files(|input, file| {
        let Some(layout) = LayoutDocument::new(&file.document) else {
            let format = file.document.format().name();
            return Err(FileError::new(
                &file.name,
                format!("`fmt` formats only .layout files, not the `{format}` format"),
            ));
        };
        file.ensure_editable()?;
        let formatted = layout.format_text().expect("an editable file has no syntax errors");
        let is_changed = formatted != layout.text();
        let output =
            (input.is_stdin && !args.check).then(|| file.encode(&formatted)).transpose()?;
        if is_changed && !args.check && !input.is_stdin {
            let edit = TextEdit::replace(Span::new(0, layout.text().len()), formatted);
            file.save(&file.document.apply(&SourceChange::from(vec![edit])))?;
        }
        Ok((file.name, is_changed, output))
    });
    for (name, is_changed, output) in outcomes {
        if let Some(output) = output {
            console::print(output)?;
        } else if is_changed && args.check {
            console::print_line(format_args!("would format {}", name.display()))?;
            job.raise_status(ExitStatus::Diagnostics);
        } else if is_changed {
            console::print_line(format_args!("formatted {}", name.display()))?;
        }
    }
    Ok(job.status)
}
