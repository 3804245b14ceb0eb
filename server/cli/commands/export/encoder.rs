//! Turns a screen into the files of the requested format.

use reglet_adapters::ExportedFile;
use reglet_layout::Component;
use reglet_project::{FileError, find_native_format};
use reglet_render::{Rasteriser, Theme};

use super::args::{Args, Format};
use super::pages::Page;
use crate::console;

pub struct Encoder<'a> {
    args: &'a Args,
    rasteriser: Option<Rasteriser>,
}

impl<'a> Encoder<'a> {
    pub fn new(args: &'a Args) -> Self {
        let rasteriser = (args.to == Format::Png).then(Rasteriser::with_system_fonts);
        if rasteriser.as_ref().is_some_and(|rasteriser| !rasteriser.has_fonts) {
            console::warning("no font is installed, so PNG files will have no text");
        }
        Self { args, rasteriser }
    }

    /// The first file holds the screen, and the others are its companions.
    pub fn encode(&self, page: &Page) -> Result<Vec<ExportedFile>, FileError> {
        let create_error = |error: &dyn std::fmt::Display| {
            FileError::new(&page.file.name, format!("{}: {error}", page.screen))
        };
        let format_name = self.args.to.name();
        if let Some(format) = find_native_format(&format_name) {
            let mut screen = page.screen.clone();
            remove_unplaced(&mut screen);
            if reglet_project::is_layout(&page.file.path) {
                screen.units = reglet_render::infer_units(&screen);
            }
            return format.export(&screen).map_err(|error| create_error(&error));
        }
        let theme = if self.args.dark { Theme::Dark } else { Theme::Light };
        let text = match self.args.to {
            Format::Json => convert_to_json(std::slice::from_ref(page)),
            Format::Html => reglet_render::render_html(page.screen, theme),
            _ => reglet_render::render_svg(page.screen, &page.annotations, theme),
        };
        let bytes = match &self.rasteriser {
            Some(rasteriser) => rasteriser
                .render_png(&text, self.args.scale)
                .map_err(|error| create_error(&error))?,
            None => text.into(),
        };
        Ok(vec![ExportedFile {
            file_name: format!("{}.{format_name}", page.screen.title()),
            bytes,
        }])
    }
}

pub fn convert_to_json(pages: &[Page]) -> String {
    let convert = |page: &Page| {
        let mut screen = page.screen.clone();
        if find_native_format(page.file.document.format().name()).is_some() {
            for skipped in reglet_formats::convert_native_screens(std::slice::from_mut(&mut screen))
            {
                console::warning(format_args!("{}: left out {skipped}", page.file.name.display()));
            }
        }
        screen
    };
    reglet_formats::to_json(&pages.iter().map(convert).collect::<Vec<_>>())
}

fn remove_unplaced(parent: &mut Component) {
    parent.children.retain(|child| child.rect().is_some());
    parent.children.iter_mut().for_each(remove_unplaced);
}
