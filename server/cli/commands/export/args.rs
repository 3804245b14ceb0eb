use std::path::PathBuf;

use crate::inputs::Inputs;

/// Write screens as wireframes, web pages, data or native files
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The format
    #[arg(long, value_enum, default_value = "svg")]
    pub to: Format,
    /// Write DIR/<file's path>/<screen>.<format>; without it, print the screen
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Only the screens of this name
    #[arg(long, value_name = "NAME")]
    pub screen: Option<String>,
    /// Draw and list errors and warnings (SVG and PNG)
    #[arg(long)]
    pub findings: bool,
    /// Draw and list the suggestions for unplaced components (SVG and PNG)
    #[arg(long)]
    pub suggestions: bool,
    /// Use the dark theme
    #[arg(long)]
    pub dark: bool,
    /// Magnify a PNG by this factor
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = parse_positive)]
    pub scale: f32,
    /// Overwrite files that exist
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Svg,
    Png,
    Html,
    Json,
    Grafana,
    Rc,
    Winforms,
    Dfm,
    Qt,
    Bob,
}

impl Format {
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).expect("no format is hidden").get_name().into()
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

fn parse_positive(text: &str) -> Result<f32, &'static str> {
    let factor = text.parse().ok().filter(|factor: &f32| factor.is_finite() && *factor > 0.0);
    factor.ok_or("not a positive number")
}
