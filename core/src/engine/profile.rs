//! All that self-play tunes, as one folder: the coefficients, the network and the winning chances.

use std::path::Path;
use std::sync::Arc;

use super::{EngineError, Options};
use crate::coefficients::{Coefficients, CoefficientsFile};
use crate::eval::network::Network;
use crate::explain::Model;
use crate::host::Host;
use crate::record::text::Lines;
use crate::rules::Variant;

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub coefficients: Coefficients,
    pub network: Arc<Network>,
    pub chances: Model,
}

/// A profile as its folder holds it. What a coefficients file of version 1 means depends on whether a network plays.
pub(super) struct StoredProfile {
    pub coefficients: CoefficientsFile,
    /// Only a profile of version 1 may have none. The nearest built-in one then plays.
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
        let network = options.given_network().unwrap_or_else(|| Arc::clone(Network::nearest(variant)));
        Profile {
            coefficients: options.evaluator().coefficients().clone(),
            network,
            chances: options.chances_model(variant),
        }
    }

    pub fn is_in(host: &dyn Host, folder: &Path) -> bool {
        host.files().is_ok_and(|files| files.exists(&folder.join(Profile::CHANCES)))
    }

    /// Errors name the file.
    pub fn read(host: &dyn Host, folder: &Path) -> Result<Profile, EngineError> {
        let stored = StoredProfile::read(host, folder)?;
        let coefficients = stored.coefficients_on_network();
        let network = stored.network.ok_or_else(|| lost_network(folder))?;
        Ok(Profile { coefficients, network, chances: stored.chances })
    }

    /// Replaces any profile that the folder holds.
    pub fn write(&self, host: &dyn Host, folder: &Path) -> std::io::Result<()> {
        let (files, [coefficients, network, chances]) = (host.files()?, Profile::FILES.map(|name| folder.join(name)));
        files.create_folder(folder)?;
        files.write(&network, &self.network.to_bytes())?;
        files.write(&coefficients, self.coefficients.to_toml().as_bytes())?;
        files.write(&chances, self.chances.to_toml().as_bytes())
    }
}

impl StoredProfile {
    pub fn read(host: &dyn Host, folder: &Path) -> Result<StoredProfile, EngineError> {
        let files = host.files().map_err(|error| failure(folder, error))?;
        files.check_folder(folder).map_err(|error| failure(folder, error))?;
        if !Profile::is_in(host, folder) {
            let hint = match files.exists(&folder.join(Profile::COEFFICIENTS)) {
                true => "the option Coefficients loads its coefficients.toml",
                false => "`dualchess tune` makes one",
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
        let coefficients = CoefficientsFile::parse(&text(&coefficients_file)?);
        let coefficients = coefficients.map_err(|error| failure(&coefficients_file, error))?;
        let chances = Model::from_toml(&text(&chances_file)?).map_err(|error| failure(&chances_file, error))?;
        let has_network = files.exists(&network_file);
        if !has_network && !coefficients.is_first_version() {
            return Err(lost_network(folder));
        }
        let network = has_network.then(|| Network::load(files.open(&network_file)?).map(Arc::new));
        let network = network.transpose().map_err(|error| failure(&network_file, error))?;
        Ok(StoredProfile { coefficients, network, chances })
    }

    /// In a profile of version 1 the network alone gave the score, whatever the weights and kernels beside it.
    pub fn coefficients_on_network(&self) -> Coefficients {
        let (mut coefficients, is_first_version) = (Coefficients::default(), self.coefficients.is_first_version());
        let values = self.coefficients.values_on_network();
        coefficients.extend(values.filter(|(id, _)| !(is_first_version && id.declaration().group.is_scored())));
        coefficients
    }

    pub fn warnings(&self, folder: &Path) -> Vec<String> {
        let (folder, mut warnings) = (folder.display(), Vec::new());
        if self.network.is_none() {
            warnings.push(format!("{folder} has no {}, so the nearest built-in network plays", Profile::NETWORK));
        }
        let in_use = self.coefficients_on_network();
        if let Some((id, _)) = self.coefficients.values_on_network().find(|&(id, value)| in_use[id] != value) {
            warnings.push(format!(
                "{folder} is of version 1, in which {} and the evaluation's other coefficients do not act on the network; \
                 to make them act, replace its {} by what `dualchess coefficients show --toml` prints for that file",
                id.declaration().name,
                Profile::COEFFICIENTS,
            ));
        }
        warnings
    }
}

fn lost_network(folder: &Path) -> EngineError {
    let cure = "put it back, or load only the coefficients with the option Coefficients";
    failure(folder, format!("the profile has lost its {}; {cure}", Profile::NETWORK))
}

fn failure(path: &Path, cause: impl std::fmt::Display) -> EngineError {
    EngineError(format!("{}: {cause}", path.display()))
}
