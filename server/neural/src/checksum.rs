//! The checksum of a model or checkpoint file.

use safetensors::SafeTensors;
use serde_json::Value;

use crate::{Error, Result};

/// The CRC-32 of the tensor data at the end of `file`, and of `settings`.
pub fn compute_checksum(file: &[u8], settings: &Value) -> Result<u32> {
    let (_, metadata) = SafeTensors::read_metadata(file).map_err(Error::from_damaged_file)?;
    let mut settings = settings.clone();
    approximate_floats(&mut settings);
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[file.len() - metadata.data_len()..]);
    hasher.update(settings.to_string().as_bytes());
    Ok(hasher.finalize())
}

/// Stored checksums cover each float as serde_json parses it without `float_roundtrip`: its digits
/// as an integer, scaled by a power of ten. That can differ from the written float in the last bit.
fn approximate_floats(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(approximate_floats),
        Value::Array(items) => items.iter_mut().for_each(approximate_floats),
        Value::Number(number) if number.is_f64() => {
            *value = parse_approximately(&number.to_string()).into();
        }
        _ => {}
    }
}

fn parse_approximately(number: &str) -> Option<f64> {
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: f64 = format!("{whole}{fraction}").parse().ok()?;
    let exponent = exponent.parse::<i32>().ok()? - fraction.len() as i32;
    let scale: f64 = format!("1e{}", exponent.abs()).parse().ok()?;
    Some(if exponent < 0 { digits / scale } else { digits * scale })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The expected values are those of serde_json 1.0.158 without `float_roundtrip`.
    #[test]
    fn floats_are_hashed_as_version_0_1_0_parsed_them() {
        let mut settings = json!({
            "seconds": 0.46456394999999995,
            "plan": [5.094074428837206e-10, 9.373780133605675e16, 0.0008, 300],
        });
        approximate_floats(&mut settings);
        let expected = json!({
            "seconds": 0.4645639499999999,
            "plan": [5.094074428837205e-10, 9.373780133605677e16, 0.0008, 300],
        });
        assert_eq!(settings, expected);
    }
}
