//! The trainer's state after an epoch, from which the same command goes on.
//!
//! A line of JSON, then every factor, mean and variance as a little-endian float, then a CRC-32.
//! In version 2 the floats go on with the policy head's. A training without one is written as version 1.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use dualchess_trainer::{Model, PolicyModel};
use serde::{Deserialize, Serialize};

use super::{Epoch, Options};
use crate::storage::atomic;

const VERSION: u32 = 2;

/// All that decides the course of a training.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Identity {
    pub options: Options,
    pub positions: usize,
    pub target_sum: f64,
    /// The checksum of the network that it began from.
    #[serde(default)]
    pub start: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    identity: Identity,
    epochs: Vec<Epoch>,
}

/// What is being learned.
pub(super) struct State<'a> {
    pub model: &'a mut Model,
    pub head: Option<&'a mut PolicyModel>,
}

impl State<'_> {
    fn values(&mut self) -> impl Iterator<Item = &mut f32> {
        let Model { factors, means, variances, .. } = self.model;
        [factors, means, variances].into_iter().flatten().chain(self.head.iter_mut().flat_map(|head| head.state()))
    }
}

pub(super) fn save(path: &Path, identity: &Identity, epochs: Vec<Epoch>, mut state: State<'_>) -> Result<()> {
    let version = if state.head.is_some() { VERSION } else { 1 };
    let mut bytes = serde_json::to_vec(&Header { version, identity: identity.clone(), epochs })?;
    bytes.push(b'\n');
    bytes.extend(state.values().flat_map(|value| value.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(atomic::write(path, bytes)?)
}

/// Restores the state, and returns the epochs that it has been through: none if there is no file.
pub(super) fn restore(path: &Path, identity: &Identity, state: State<'_>) -> Result<Vec<Epoch>> {
    match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => (|| read(&bytes?, identity, state))()
            .with_context(|| format!("cannot go on from {}; remove it, or choose another --out", path.display())),
    }
}

pub(super) fn read(bytes: &[u8], identity: &Identity, mut state: State<'_>) -> Result<Vec<Epoch>> {
    let is_whole = |(body, checksum): &(&[u8], &[u8; 4])| crc32fast::hash(body) == u32::from_le_bytes(**checksum);
    let (body, _) = bytes.split_last_chunk().filter(is_whole).context("it is damaged")?;
    let end = body.iter().position(|&byte| byte == b'\n').context("it has no header")?;
    let header: Header = serde_json::from_slice(&body[..end])?;
    let version = header.version;
    ensure!(
        (1..=VERSION).contains(&version),
        "its version is {version}, and this release reads versions up to {VERSION}"
    );
    ensure!(header.identity == *identity, "it belongs to a training with other data or flags");
    let (values, _) = body[end + 1..].as_chunks();
    ensure!(values.len() == state.values().count(), "it belongs to a network of another shape");
    for (value, &bytes) in state.values().zip(values) {
        *value = f32::from_le_bytes(bytes);
    }
    state.model.sum_factors();
    Ok(header.epochs)
}
