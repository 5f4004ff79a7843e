//! Tokens, invitations and ids.

use anyhow::Result;

use super::Platform;

/// Random bytes in hexadecimal.
pub fn random_hex<const BYTES: usize>(platform: &dyn Platform) -> Result<String> {
    let mut bytes = [0; BYTES];
    platform.random(&mut bytes)?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

pub fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Compares in constant time, so that the time does not tell how much of a guess was right.
pub fn is_secret(guess: &str, secret: &str) -> bool {
    guess.len() == secret.len() && guess.bytes().zip(secret.bytes()).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
}
