//! All that self-play tunes, as one folder: the coefficients, the network and the winning chances.

use std::path::Path;
use std::sync::Arc;

use super::{EngineError, Options};
use crate::coefficients::Coefficients;
use crate::eval::network::Network;
use crate::explain::Model;
use crate::host::Host;
use crate::record::text::Lines;
use crate::rules::Variant;

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub coefficients: Coefficients,
    /// Without one, the variant is evaluated as it is without a profile.
    pub network: Option<Arc<Network>>,
    pub chances: Model,
}

impl Profile {
    pub const COEFFICIENTS: &str = "coefficients.toml";
    pub const NETWORK: &str = "network.dcn";
    /// It is written last, so a folder that has it has the whole profile.
    pub const CHANCES: &str = "chances.toml";
    pub const FILES: [&str; 3] = [Profile::COEFFICIENTS, Profile::NETWORK, Profile::CHANCES];

    /// What some options play a variant by.
    pub fn of(options: &Options, variant: &Variant) -> Profile {
        let evaluator = options.evaluator();
        let network = evaluator.network_for(variant).map(|network| Arc::new(network.clone()));
        Profile { coefficients: evaluator.coefficients().clone(), network, chances: options.chances_model(variant) }
    }

    pub fn is_in(host: &dyn Host, folder: &Path) -> bool {
        host.files().is_ok_and(|files| files.exists(&folder.join(Profile::CHANCES)))
    }

    /// Also returns any warnings. Errors name the file.
    pub fn read(host: &dyn Host, folder: &Path) -> Result<(Profile, Vec<String>), EngineError> {
        let files = host.files().map_err(|error| failure(folder, error))?;
        files.check_folder(folder).map_err(|error| failure(folder, error))?;
        if !Profile::is_in(host, folder) {
            let hint = match files.exists(&folder.join(Profile::COEFFICIENTS)) {
                true => "the option Coefficients loads its coefficients.toml",
                false => "`dualchess tune engine` makes one",
            };
            return Err(failure(folder, format!("it is not a profile, since it has no {}; {hint}", Profile::CHANCES)));
        }
        let [coefficients_file, network_file, chances_file] = Profile::FILES.map(|name| folder.join(name));
        let text = |path: &Path| {
            let opened = files.open(path).map_err(|error| failure(path, error))?;
            Lines::from_reader(&path.display().to_string(), opened)
                .read_all()
                .map_err(|error| EngineError(error.to_string()))
        };
        let mut coefficients = Coefficients::default();
        let warnings = coefficients.overlay_toml(&text(&coefficients_file)?);
        let warnings = warnings.map_err(|error| failure(&coefficients_file, error))?;
        let chances = Model::from_toml(&text(&chances_file)?).map_err(|error| failure(&chances_file, error))?;
        let network = files.exists(&network_file).then(|| Network::load(files.open(&network_file)?).map(Arc::new));
        let network = network.transpose().map_err(|error| failure(&network_file, error))?;
        Ok((Profile { coefficients, network, chances }, warnings))
    }

    /// Replaces any profile that the folder holds.
    pub fn write(&self, host: &dyn Host, folder: &Path) -> std::io::Result<()> {
        let (files, [coefficients, network, chances]) = (host.files()?, Profile::FILES.map(|name| folder.join(name)));
        files.create_folder(folder)?;
        match &self.network {
            Some(own) => files.write(&network, &own.to_bytes())?,
            None if files.exists(&network) => files.remove(&network)?,
            None => {}
        }
        files.write(&coefficients, self.coefficients.to_toml().as_bytes())?;
        files.write(&chances, self.chances.to_toml().as_bytes())
    }

    /// Whether its network and its chances hold in a variant.
    pub(super) fn fits(&self, variant: &Variant) -> bool {
        self.network.as_ref().is_none_or(|network| network.fits(variant))
    }
}

fn failure(path: &Path, cause: impl std::fmt::Display) -> EngineError {
    EngineError(format!("{}: {cause}", path.display()))
}
