//! A version, a handling, a mode and a seed in eight signs, short enough for a blackboard.
//!
//! The signs are Crockford's base 32. Their 40 bits are, from the highest: 1, the version (3), the
//! handling (1), the mode (2), the seed (23), and 10 that make the whole a multiple of [`PRIME`].

use std::fmt;
use std::str::FromStr;

use games::Seed;
use games::tetris::{Handling, Mode, Rules, Version};

const SIGNS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 8;
const SEED_BITS: u32 = 23;
const CHECK_BITS: u32 = 10;
/// One wrong sign, or two neighbours swapped, never changes the number by a multiple of this.
const PRIME: u64 = 1021;

/// One deal under a version's usual rules, for many people to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChallengeCode {
    version: Version,
    handling: Handling,
    mode: Mode,
    seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAChallengeCode {
    #[error("a challenge code has {LENGTH} letters and digits, in two groups of four")]
    Form,
    #[error("this is no challenge code. Look for a mistyped letter or digit")]
    Mistyped,
}

impl ChallengeCode {
    /// Keeps the lowest bits of `seed`, as many as a code has room for.
    pub fn new(version: Version, handling: Handling, mode: Mode, seed: Seed) -> Self {
        Self {
            version,
            handling,
            mode,
            seed: Seed(seed.0 % (1 << SEED_BITS)),
        }
    }

    pub fn rules(self) -> Rules {
        Rules::preset(self.version, self.handling)
    }

    pub fn mode(self) -> Mode {
        self.mode
    }

    pub fn seed(self) -> Seed {
        self.seed
    }

    fn number(self) -> u64 {
        let is_thesis = u64::from(self.handling == Handling::Thesis);
        let game = 1 << 6 | (self.version as u64) << 3 | is_thesis << 2 | self.mode as u64;
        let unchecked = (game << SEED_BITS | self.seed.0) << CHECK_BITS;
        unchecked.next_multiple_of(PRIME)
    }

    fn from_number(number: u64) -> Option<Self> {
        let game = number >> (SEED_BITS + CHECK_BITS);
        let mut versions = Version::ALL.into_iter();
        let version = versions.find(|&version| version as u64 == game >> 3 & 7)?;
        let handling = match game >> 2 & 1 {
            0 => Handling::Standard,
            _ => Handling::Thesis,
        };
        let mut modes = Mode::ALL.into_iter();
        let mode = modes.find(|&mode| mode as u64 == game & 3)?;
        let code = Self::new(version, handling, mode, Seed(number >> CHECK_BITS));
        (code.number() == number).then_some(code)
    }
}

impl fmt::Display for ChallengeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number();
        let sign =
            |place: usize| char::from(SIGNS.as_bytes()[(number >> (5 * place) & 31) as usize]);
        let signs: String = (0..LENGTH).rev().map(sign).collect();
        let (first, second) = signs.split_at(LENGTH / 2);
        write!(f, "{first}-{second}")
    }
}

/// Takes either case, any spaces and dashes, and O for 0 and I or L for 1.
impl FromStr for ChallengeCode {
    type Err = NotAChallengeCode;

    fn from_str(text: &str) -> Result<Self, NotAChallengeCode> {
        let signs: Vec<_> = text.chars().filter(|c| c.is_alphanumeric()).collect();
        if signs.len() != LENGTH {
            return Err(NotAChallengeCode::Form);
        }
        let value = |sign: char| match sign.to_ascii_uppercase() {
            'O' => Some(0),
            'I' | 'L' => Some(1),
            sign => SIGNS.find(sign),
        };
        signs
            .into_iter()
            .try_fold(0, |number, sign| Some(number << 5 | value(sign)? as u64))
            .and_then(Self::from_number)
            .ok_or(NotAChallengeCode::Mistyped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes() -> impl Iterator<Item = ChallengeCode> {
        (0..72).map(|n: usize| {
            let seed = Seed((n as u64).pow(9));
            let version = Version::ALL[n % 6];
            ChallengeCode::new(
                version,
                Handling::ALL[n / 6 % 2],
                Mode::ALL[n / 12 % 3],
                seed,
            )
        })
    }

    #[test]
    fn a_code_is_read_back_however_it_is_typed() {
        for code in codes() {
            let text = code.to_string();
            let careless = text.to_lowercase().replace('-', " – ");
            let misread = text.replace('0', "O").replace('1', "l");
            for typed in [text, careless, misread] {
                assert_eq!(typed.parse(), Ok(code), "{typed}");
            }
        }
    }

    #[test]
    fn a_code_on_a_blackboard_keeps_its_meaning() {
        // 1 011 0 01, then 22 in 23 bits, then the check.
        let code = ChallengeCode::new(
            Version::Entangled,
            Handling::Standard,
            Mode::Sprint,
            Seed(22),
        );
        assert_eq!(code.to_string(), "P800-0P3D");
    }

    #[test]
    fn one_wrong_sign_or_one_swap_is_always_refused() {
        for code in codes() {
            let right: Vec<_> = code.to_string().replace('-', "").chars().collect();
            let mut typos = Vec::new();
            for place in 0..LENGTH {
                for sign in SIGNS.chars() {
                    let mut typo = right.clone();
                    typo[place] = sign;
                    typos.push(typo);
                }
                let mut swapped = right.clone();
                swapped.swap(place, place.saturating_sub(1));
                typos.push(swapped);
            }
            for typo in typos.iter().filter(|&typo| *typo != right) {
                let read = String::from_iter(typo).parse::<ChallengeCode>();
                assert_eq!(read, Err(NotAChallengeCode::Mistyped));
            }
        }
    }
}
