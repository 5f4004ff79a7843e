//! From a score to the chances of a win, a draw and a loss.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::eval::UNIT;
use crate::rules::{Outcome, Position, Side, Variant};
use crate::search::Score;

const THOUSAND: u16 = 1000;

/// The total mass at the standard start, round which the model's curves are expanded.
const USUAL_MASS: f64 = 24.0;

/// Games seldom have a total mass outside these, and a fitted curve says nothing there.
const MASSES: (u32, u32) = (6, 96);

const VERSION: u32 = 1;
/// Beyond this the curves would overflow.
const LARGEST_PARAMETER: f64 = 100.0;

/// Each built-in variant's model. The first serves all others too.
const FILES: [(&str, &str); 4] = [
    ("standard", include_str!("../../data/standard.chances.toml")),
    ("full", include_str!("../../data/full.chances.toml")),
    ("small", include_str!("../../data/small.chances.toml")),
    ("tiny", include_str!("../../data/tiny.chances.toml")),
];

static EMBEDDED: LazyLock<[(Variant, Model); FILES.len()]> = LazyLock::new(|| {
    let read = |(name, text)| Variant::built_in(name).zip(Model::from_toml(text).ok());
    FILES.map(|file| read(file).expect("a test reads the embedded models"))
});

/// One side's chances, in thousandths that add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chances {
    /// Of a win.
    pub win: u16,
    /// Of a draw.
    pub draw: u16,
    /// Of a loss.
    pub loss: u16,
}

/// A win has the chance logistic((score − margin) / spread), and a loss the same for the opposite
/// score. The logarithms of margin and spread are quadratic in that of the total mass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    pub version: u32,
    pub margin: [f64; 3],
    pub spread: [f64; 3],
}

impl Model {
    pub fn embedded(variant: &Variant) -> Model {
        EMBEDDED.iter().find(|(built_in, _)| built_in.plays_like(variant)).unwrap_or(&EMBEDDED[0]).1
    }

    pub fn from_toml(text: &str) -> Result<Model, String> {
        let model: Model = toml::from_str(text).map_err(|error| {
            let line = error
                .span()
                .map_or(1, |span| 1 + text.as_bytes()[..span.start].iter().filter(|&&b| b == b'\n').count());
            format!("line {line}: {}", error.message())
        })?;
        if model.version != VERSION {
            return Err(format!("its version is {}, and this release reads version {VERSION}", model.version));
        }
        let is_sound = model.margin.iter().chain(&model.spread).all(|value| value.abs() <= LARGEST_PARAMETER);
        is_sound.then_some(model).ok_or_else(|| format!("margin and spread take numbers within ±{LARGEST_PARAMETER}"))
    }

    pub fn to_toml(&self) -> String {
        let Model { version, margin, spread } = self;
        format!(
            "# The model of winning chances, which docs/analysis.md explains.\n\
             version = {version}\nmargin = {margin:.4?}\nspread = {spread:.4?}\n"
        )
    }

    /// The chances of the side whose score it is.
    pub fn of(&self, score: Score, position: &Position) -> Chances {
        match score {
            Score::Cp(score) => self.chances(score, Model::mass_of(position)),
            Score::Mate(1..) => Chances::WON,
            Score::Mate(_) => Chances::WON.opposite(),
        }
    }

    /// The total mass of a position, as far as the model tells masses apart.
    pub fn mass_of(position: &Position) -> u32 {
        position.board().mass_on(position.board().occupied()).clamp(MASSES.0, MASSES.1)
    }

    /// The probabilities of a win, a draw and a loss.
    pub fn probabilities(&self, score: i32, mass: u32) -> [f64; 3] {
        let x = (f64::from(mass) / USUAL_MASS).ln();
        let [margin, spread] = [self.margin, self.spread].map(|[a, b, c]| (a + b * x + c * x * x).exp());
        let [win, loss] = [1.0, -1.0].map(|sign| 1.0 / (1.0 + ((margin - sign * f64::from(score)) / spread).exp()));
        [win, (1.0 - win - loss).max(0.0), loss]
    }

    pub fn chances(&self, score: i32, mass: u32) -> Chances {
        let [win, _, loss] = self.probabilities(score, mass).map(|share| (share * f64::from(THOUSAND)).round() as u16);
        let loss = loss.min(THOUSAND - win);
        Chances { win, draw: THOUSAND - win - loss, loss }
    }
}

impl Chances {
    const WON: Chances = Chances { win: THOUSAND, draw: 0, loss: 0 };
    /// A certain draw.
    pub const DRAWN: Chances = Chances { win: 0, draw: THOUSAND, loss: 0 };

    /// The chances of the side whose score it is, as the built-in engine sees them.
    pub fn of(score: Score, position: &Position) -> Chances {
        Model::embedded(position.variant()).of(score, position)
    }

    /// A side's chances in a game that is over.
    pub fn at_the_end(outcome: Outcome, side: Side) -> Chances {
        let decided = |winner| if winner == side { Chances::WON } else { Chances::WON.opposite() };
        outcome.winner().map_or(Chances::DRAWN, decided)
    }

    /// The other side's.
    pub fn opposite(self) -> Chances {
        Chances { win: self.loss, draw: self.draw, loss: self.win }
    }

    /// The expected result, from 0 to 1, with a draw as half a win.
    pub fn expected(self) -> f64 {
        f64::from(2 * self.win + self.draw) / f64::from(2 * THOUSAND)
    }

    /// The expected result in whole percent.
    pub fn percent(self) -> u16 {
        (2 * self.win + self.draw + 10) / 20
    }

    /// How the game stands, if these are the chances of `side`: `White is better`.
    pub fn in_words(self, side: Side) -> String {
        let (leader, chances) = if self.percent() >= 50 { (side, self) } else { (!side, self.opposite()) };
        match chances.percent() {
            _ if self == Chances::DRAWN => "It is a draw".into(),
            ..55 => "The game is level".into(),
            55..65 => format!("{leader} is a little better"),
            65..80 => format!("{leader} is better"),
            80..95 => format!("{leader} is much better"),
            _ => format!("{leader} is winning"),
        }
    }
}

impl fmt::Display for Chances {
    /// In whole percentages that add up: `54/12/34`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let win = (self.win + 5) / 10;
        let loss = ((self.loss + 5) / 10).min(100 - win);
        f.pad(&format!("{win}/{}/{loss}", 100 - win - loss))
    }
}

/// A score for people: `+0.35`, `win in 3` or `loss in 2`.
pub fn score_text(score: Score) -> String {
    match score {
        Score::Cp(0) => "0.00".into(),
        Score::Cp(score) => format!("{:+.2}", f64::from(score) / f64::from(UNIT)),
        Score::Mate(moves @ 1..) => format!("win in {moves}"),
        Score::Mate(moves) => format!("loss in {}", moves.unsigned_abs()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_add_up_grow_with_the_score_and_are_the_same_from_both_sides() {
        for (model, mass) in
            EMBEDDED.iter().flat_map(|&(_, model)| (MASSES.0..=MASSES.1).map(move |mass| (model, mass)))
        {
            let mut last = 0;
            for score in (-20_000..=20_000).step_by(50) {
                let chances = model.chances(score, mass);
                assert_eq!(chances.win + chances.draw + chances.loss, THOUSAND);
                assert!(chances.win >= last);
                assert!(chances.win.abs_diff(model.chances(-score, mass).loss) <= 1);
                last = chances.win;
            }
            assert_eq!(last, THOUSAND);
        }
    }

    #[test]
    fn a_file_as_first_released_is_read_and_a_bad_one_is_refused_with_the_cause() {
        let text = "# Fitted.\nversion = 1\nmargin = [4.4973, -1.4543, 0.0346]\nspread = [5.0922, 0.4021, 0.1458]\n";
        let model = Model::from_toml(text).unwrap();
        assert_eq!((model.margin[1], Model::from_toml(&model.to_toml())), (-1.4543, Ok(model)));
        for (old, new, cause) in
            [("= 1", "= 2", "version is 2"), ("0.4021", "nan", "within"), ("spread", "spred", "line 4")]
        {
            assert!(Model::from_toml(&text.replace(old, new)).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn scores_and_chances_as_text() {
        let texts = [Score::Cp(35), Score::Cp(-120), Score::Cp(0), Score::Mate(3), Score::Mate(-2)].map(score_text);
        assert_eq!(texts, ["+0.35", "-1.20", "0.00", "win in 3", "loss in 2"]);
        assert_eq!(Chances { win: 505, draw: 0, loss: 495 }.to_string(), "51/0/49");
    }
}
