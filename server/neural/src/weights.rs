//! Named tensors, stored as safetensors with a version and a checksum.

use std::collections::{BTreeMap, HashMap};

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use safetensors::SafeTensors;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::checksum::compute_checksum;
use crate::{Error, Result};

/// The expected contents of a file. `version` increases whenever older weights become incompatible.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub model: &'static str,
    pub version: u32,
}

#[derive(Clone, Default)]
pub struct Weights(pub BTreeMap<String, Tensor>);

/// The header is a single metadata entry, since the order of several would be nondeterministic.
const HEADER_KEY: &str = "reglet";

#[derive(Serialize, Deserialize)]
struct Header {
    model: String,
    version: u32,
    checksum: u32,
    settings: serde_json::Value,
}

impl Weights {
    /// A file's bytes. `settings` is whatever else the model needs, and `precision` is `F16` or `F32`.
    pub fn encode(
        &self,
        format: Format,
        settings: &impl Serialize,
        precision: DType,
    ) -> Result<Vec<u8>> {
        let stored = self.convert(precision)?.0;
        let without_metadata =
            safetensors::serialize(&stored, None).map_err(Error::from_damaged_file)?;
        let settings = serde_json::to_value(settings).map_err(Error::from_damaged_file)?;
        let checksum = compute_checksum(&without_metadata, &settings)?;
        let header =
            Header { model: format.model.into(), version: format.version, checksum, settings };
        let header = serde_json::to_string(&header).map_err(Error::from_damaged_file)?;
        let metadata = HashMap::from([(HEADER_KEY.to_string(), header)]);
        safetensors::serialize(&stored, Some(metadata)).map_err(Error::from_damaged_file)
    }

    /// The tensors of a file, as `F32`, and its settings.
    pub fn decode<S: DeserializeOwned>(bytes: &[u8], format: Format) -> Result<(Self, S)> {
        let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(Error::from_damaged_file)?;
        let header = metadata.metadata().as_ref().and_then(|entries| entries.get(HEADER_KEY));
        let header =
            header.ok_or_else(|| Error::from_damaged_file("`reglet train` did not write it"))?;
        let header: Header = serde_json::from_str(header).map_err(Error::from_damaged_file)?;
        if header.model != format.model {
            return Err(Error::OtherModel { found: header.model, expected: format.model });
        }
        if header.version != format.version {
            return Err(Error::OtherVersion { found: header.version, expected: format.version });
        }
        if header.checksum != compute_checksum(bytes, &header.settings)? {
            return Err(Error::from_damaged_file("its checksum is wrong"));
        }
        let tensors = candle_core::safetensors::load_buffer(bytes, &Device::Cpu);
        let weights = Self(tensors.map_err(Error::from_damaged_file)?.into_iter().collect());
        let settings = serde_json::from_value(header.settings).map_err(Error::from_damaged_file)?;
        Ok((weights.convert(DType::F32)?, settings))
    }

    /// Builds a model for inference, without gradients.
    pub fn build<M>(&self, model: impl FnOnce(VarBuilder) -> candle_core::Result<M>) -> Result<M> {
        let tensors = self.0.clone().into_iter().collect();
        model(VarBuilder::from_tensors(tensors, DType::F32, &Device::Cpu))
            .map_err(Error::from_damaged_file)
    }

    fn convert(&self, precision: DType) -> Result<Self> {
        let convert = self.0.iter().map(|(name, t)| Ok((name.clone(), t.to_dtype(precision)?)));
        convert.collect::<Result<_>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { model: "toy", version: 2 };

    fn encode_toy_model() -> Vec<u8> {
        let tensor = Tensor::new(&[0.5f32, -2.0], &Device::Cpu).unwrap();
        Weights([("w".into(), tensor)].into()).encode(FORMAT, &7, DType::F16).unwrap()
    }

    #[track_caller]
    fn assert_rejected(bytes: &[u8], format: Format, cause: &str) {
        let error = Weights::decode::<u32>(bytes, format).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }

    #[test]
    fn round_trips() {
        let (weights, settings) = Weights::decode::<u32>(&encode_toy_model(), FORMAT).unwrap();
        assert_eq!((weights.0["w"].to_vec1::<f32>().unwrap(), settings), (vec![0.5, -2.0], 7));
    }

    #[test]
    fn reports_why_a_file_is_rejected() {
        let mut bytes = encode_toy_model();
        assert_rejected(&bytes, Format { version: 3, ..FORMAT }, "version 3, found 2");
        assert_rejected(&bytes, Format { model: "ranker", ..FORMAT }, "found a `toy` model");
        assert_rejected(&bytes[..bytes.len() - 1], FORMAT, "damaged");
        assert_rejected(b"", FORMAT, "damaged");
        *bytes.last_mut().unwrap() ^= 1;
        assert_rejected(&bytes, FORMAT, "checksum");
    }

    #[test]
    fn any_float_in_the_settings_passes_the_checksum() {
        for seconds in (1..200).map(|n| f64::from(n).sqrt() / 7.0) {
            let bytes = Weights::default().encode(FORMAT, &seconds, DType::F32).unwrap();
            assert!(Weights::decode::<f64>(&bytes, FORMAT).is_ok(), "{seconds}");
        }
    }
}
