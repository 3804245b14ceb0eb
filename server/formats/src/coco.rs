//! COCO annotations, such as PubLayNet's: each image is a screen, and each box a component.

use reglet_layout::{Component, Screen};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::bounded_list::BoundedList;
use crate::context::ImportContext;
use crate::error::ImportError;
use crate::geometry::Bounds;
use crate::lazy_value::LazyValue;
use crate::normalize::create_screen;
use reglet_layout::naming;

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Dataset<'a> {
    images: BoundedList<Image<'a>>,
    annotations: BoundedList<Annotation<'a>>,
    categories: BoundedList<Category<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Image<'a> {
    id: LazyValue<'a>,
    file_name: LazyValue<'a>,
    width: LazyValue<'a>,
    height: LazyValue<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Annotation<'a> {
    id: LazyValue<'a>,
    image_id: LazyValue<'a>,
    category_id: LazyValue<'a>,
    /// `[x, y, width, height]`
    bbox: LazyValue<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Category<'a> {
    id: LazyValue<'a>,
    name: LazyValue<'a>,
}

pub(crate) fn read_screens(context: &mut ImportContext) -> Result<Vec<Screen>, ImportError> {
    let dataset: Dataset = serde_json::from_str(context.text)?;
    let kinds: FxHashMap<_, _> = (dataset.categories.iter())
        .map(|category| {
            (normalize_id(category.id), naming::create_kind(&category.name.to_text(), "object"))
        })
        .collect();
    let (mut screens, mut screen_indices) = (Vec::new(), FxHashMap::default());
    for image in dataset.images.iter() {
        match image.to_screen() {
            Some(screen) => {
                screen_indices.insert(normalize_id(image.id), screens.len());
                let id = context.register_substring(&[image.file_name.as_raw(), image.id.as_raw()]);
                screens.push(Screen { id, ..screen });
            }
            None => context.skipped.record("images with no size", &image.file_name.to_text()),
        }
    }
    for annotation in dataset.annotations.iter() {
        let bbox = annotation.bbox.parse::<[LazyValue; 4]>().unwrap_or_default();
        let rect = Bounds::from(bbox.map(|value| value.to_number().unwrap_or(f64::NAN))).to_rect();
        let category = normalize_id(annotation.category_id);
        let kind = kinds
            .get(category)
            .cloned()
            .unwrap_or_else(|| naming::create_kind(category, "category"));
        match (screen_indices.get(normalize_id(annotation.image_id)), rect) {
            (Some(&index), Some(rect)) => {
                let id = context.register_substring(&[annotation.bbox.as_raw()]);
                screens[index].children.push(Component { id, ..Component::from_rect(kind, rect) });
            }
            (None, _) => {
                context.skipped.record("annotations of unknown images", normalize_id(annotation.id))
            }
            (_, None) => {
                context.skipped.record("annotations with no box", normalize_id(annotation.id))
            }
        }
    }
    Ok(screens)
}

/// An id, whether it is written `7`, `"7"` or, as data frames do, `7.0`.
fn normalize_id(id: LazyValue<'_>) -> &str {
    id.as_raw().trim_end_matches(".0").trim_matches('"')
}

impl Image<'_> {
    fn to_screen(&self) -> Option<Screen> {
        let rect = Bounds::from([0.0, 0.0, self.width.to_number()?, self.height.to_number()?])
            .to_rect()?;
        let path = self.file_name.to_text();
        let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        Some(Screen { label: None, ..create_screen(stem, rect, Vec::new()) })
    }
}
