//! Tokens, invitations and ids.

use anyhow::{Result, anyhow};

/// Random bytes from the operating system, in hexadecimal.
pub(super) fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("the system gives no random numbers: {error}"))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Compares in constant time, so that the time does not tell how much of a guess was right.
pub(super) fn is_secret(guess: &str, secret: &str) -> bool {
    guess.len() == secret.len() && guess.bytes().zip(secret.bytes()).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
}
