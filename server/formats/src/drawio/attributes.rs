use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use crate::error::ImportError;

/// The values of these attributes. One that is absent is empty.
pub(super) fn get_attributes<'a, const N: usize>(
    tag: &'a BytesStart,
    keys: [&str; N],
) -> Result<[Cow<'a, str>; N], ImportError> {
    let mut values = [const { Cow::Borrowed("") }; N];
    for attribute in iter_attributes(tag) {
        let (key, value) = attribute?;
        if let Some(index) = keys.iter().position(|&expected| expected == key) {
            values[index] = value;
        }
    }
    Ok(values)
}

pub(super) fn iter_attributes<'a>(
    tag: &'a BytesStart,
) -> impl Iterator<Item = Result<(&'a str, Cow<'a, str>), ImportError>> {
    let mut attributes = tag.attributes();
    attributes.with_checks(false);
    attributes.map(|attribute| {
        let attribute =
            attribute.map_err(|error| ImportError::Invalid(format!("invalid XML: {error}")))?;
        // A value with an entity that XML does not define, such as `&nbsp;`, stays as written.
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value);
        Ok((attribute.key.0, value))
    })
}
