//! Everything that a page can ask. None of its text reaches an engine, a path or a command: it is
//! read into positions, moves and numbers first, and engines are chosen from the board's own list.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use dualchess_core::rules::Variant;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Board;
use crate::analysis::{self, AnalysisSession, Edit, GameTree, ReviewTerms};
use crate::game::{Action, Role, Setup};
use crate::moves::{self, Ending, GameText, Ply};
use crate::play::Games;
use crate::progress::Progress;
use crate::review::Level;

/// Who has been let in.
#[derive(Clone, Debug)]
pub enum Visitor {
    Owner,
    Guest { game: String },
}

impl Visitor {
    fn role(&self) -> Role {
        match self {
            Visitor::Owner => Role::Host,
            Visitor::Guest { .. } => Role::Guest,
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Request {
    Replay(GameText),
    Result(GameText),
    Offers(GameText),
    Choices {
        #[serde(flatten)]
        place: GameText,
        prefixes: Vec<String>,
    },
    Refusal {
        #[serde(flatten)]
        place: GameText,
        prefix: Option<String>,
        cell: String,
    },
    Describe(Candidate),
    Examples(GameText),
    Takes(GameText),

    Create {
        setup: Setup,
    },
    Games,
    Record,
    Watch {
        game: String,
    },
    Act {
        game: String,
        revision: u64,
        #[serde(flatten)]
        action: Action,
    },

    Analyse {
        #[serde(flatten)]
        place: GameText,
        engine: String,
        lines: usize,
    },
    Hint {
        #[serde(flatten)]
        place: GameText,
        /// Whether the move is to be the offer of a swap opening.
        #[serde(default)]
        offer: bool,
    },
    Book(GameText),
    Insight(GameText),
    Explain(Candidate),
    Compare(Candidate),
    Review {
        #[serde(flatten)]
        place: GameText,
        #[serde(flatten)]
        terms: ReviewTerms,
    },
    Captures(GameText),
    Judge {
        #[serde(flatten)]
        candidate: Candidate,
        /// A move that it only has to match, in place of the best.
        solution: Option<String>,
        level: Option<Level>,
    },

    Analyses,
    Analysis {
        analysis: String,
    },
    SaveAnalysis {
        analysis: String,
        #[serde(flatten)]
        edit: Edit,
    },
    DiscardAnalysis {
        analysis: String,
        discarded: bool,
    },
    Import {
        variant: Option<Variant>,
        bytes: Vec<u8>,
        encoding: Option<String>,
        game: Option<usize>,
    },
    Export {
        record: GameTree,
    },

    Puzzles,
    Weigh {
        #[serde(flatten)]
        candidate: Candidate,
        solution: Option<String>,
    },
    Defend {
        #[serde(flatten)]
        candidate: Candidate,
        moves: u32,
    },
    Solve {
        #[serde(flatten)]
        place: GameText,
        moves: u32,
        r#move: Option<String>,
    },
}

/// A move, and where it is to be made.
#[derive(Deserialize)]
struct Candidate {
    #[serde(flatten)]
    place: GameText,
    r#move: String,
}

impl Request {
    /// A guest has one game, its review once it is over, and the rules.
    fn is_for_guest_of(&self, own: &str, games: &Games) -> bool {
        match self {
            Request::Watch { game } | Request::Act { game, .. } => game == own,
            Request::Review { place, .. } => place.game().is_ok_and(|asked| games.has_ended_as(own, &asked)),
            Request::Replay(_)
            | Request::Offers(_)
            | Request::Choices { .. }
            | Request::Describe(_)
            | Request::Refusal { .. }
            | Request::Takes(_)
            | Request::Examples(_) => true,
            _ => false,
        }
    }

    /// The game about which it asks an engine.
    fn engine_question(&self) -> Option<&GameText> {
        match self {
            Request::Hint { place, .. }
            | Request::Book(place)
            | Request::Insight(place)
            | Request::Review { place, .. }
            | Request::Captures(place)
            | Request::Analyse { place, .. }
            | Request::Solve { place, .. } => Some(place),
            Request::Explain(candidate)
            | Request::Compare(candidate)
            | Request::Judge { candidate, .. }
            | Request::Weigh { candidate, .. }
            | Request::Defend { candidate, .. } => Some(&candidate.place),
            _ => None,
        }
    }
}

/// Answers one page.
pub(super) struct Responder {
    board: Arc<Board>,
    visitor: Visitor,
    session: AnalysisSession,
}

impl Responder {
    pub fn new(board: Arc<Board>, visitor: Visitor) -> Responder {
        Responder { session: AnalysisSession::new(&board.engines), board, visitor }
    }

    pub fn greeting(&self) -> Value {
        let parameters = Variant::ranges().zip(Variant::default().parameters()).map(|((name, range), (_, standard))| {
            json!({ "name": name, "least": range.start(), "most": range.end(), "standard": standard })
        });
        json!({
            "invited_to": match &self.visitor {
                Visitor::Owner => None,
                Visitor::Guest { game } => Some(game),
            },
            "engines": self.board.engines.names().collect::<Vec<_>>(),
            "variants": Variant::built_in_names().collect::<Vec<_>>(),
            "parameters": parameters.collect::<Vec<_>>(),
            "public_host": self.board.public_host,
            "invitations": self.board.invitations,
        })
    }

    pub async fn answer(&self, request: Value, progress: &Progress) -> Result<Value> {
        let request: Request = serde_json::from_value(request)?;
        if let Visitor::Guest { game } = &self.visitor {
            ensure!(
                request.is_for_guest_of(game, &self.board.games),
                "A guest can only play their side of their game."
            );
        }
        let (Board { review_limits, games, library, .. }, session, role) =
            (&*self.board, &self.session, self.visitor.role());
        if let Some(place) = request.engine_question() {
            games.note_engine_use(&place.game()?);
        }
        Ok(match request {
            Request::Replay(place) => moves::replay(&place.game()?),
            Request::Result(place) => {
                let game = place.game()?;
                json!(game.outcome().map(|outcome| Ending::from(outcome).view(&game, None)))
            }
            Request::Offers(place) => moves::offers(place.game()?.position()),
            Request::Choices { place, prefixes } => json!(moves::choices(place.game()?.position(), &prefixes)?),
            Request::Describe(Candidate { place, r#move }) => {
                let position = *place.game()?.position();
                json!(Ply::new(&position, position.parse_move(&r#move)?, place.voice()))
            }
            Request::Refusal { place, prefix, cell } => {
                json!(moves::refusal(place.game()?.position(), prefix.as_deref(), &cell)?)
            }
            Request::Examples(place) => json!(moves::examples(place.variant)?),
            Request::Takes(place) => json!(analysis::takes(place.game()?.position())?),

            Request::Create { setup } => json!(games.create(setup)?),
            Request::Games => json!(games.recent_games().context("cannot list the saved games")?),
            Request::Record => json!(games.record().context("cannot read the saved games")?),
            Request::Watch { game } => json!(games.open(&game)?.watch(role, progress).await?),
            Request::Act { game, revision, action } => json!(games.act(&game, role, revision, action)?),

            Request::Analyse { place, engine, lines } => {
                json!(session.analyse(&place.game()?, &engine, lines, progress).await?)
            }
            Request::Hint { place, offer } => json!(session.hint(&place.game()?, offer).await?),
            Request::Book(place) => session.book(place.game()?).await?,
            Request::Insight(place) => session.insight(&place.game()?).await?,
            Request::Explain(Candidate { place, r#move }) => session.explain(&place.game()?, &r#move).await?,
            Request::Compare(Candidate { place, r#move }) => session.compare(&place.game()?, &r#move).await?,
            Request::Review { place, terms } => {
                session.review(place.game()?, terms, review_limits.clone(), progress).await?
            }
            Request::Captures(place) => json!(session.captures(&place.game()?).await?),
            Request::Judge { candidate: Candidate { place, r#move }, solution, level } => {
                session.judge(&place.game()?, &r#move, solution.as_deref(), level.unwrap_or(Level::TOP)).await?
            }

            Request::Analyses => json!(library.list()?),
            Request::Analysis { analysis } => library.load(&analysis)?,
            Request::SaveAnalysis { analysis, edit } => json!(library.save(&analysis, edit)?),
            Request::DiscardAnalysis { analysis, discarded } => json!(library.set_discarded(&analysis, discarded)?),
            Request::Import { variant, bytes, encoding, game } => {
                analysis::import(&bytes, encoding.as_deref(), variant, game)?
            }
            Request::Export { record } => json!(analysis::export(&record)?),

            Request::Defend { candidate: Candidate { place, r#move }, moves } => {
                json!(session.defend(place.game()?, moves, &r#move, place.voice()).await?)
            }
            Request::Weigh { candidate: Candidate { place, r#move }, solution } => {
                json!(session.weigh(&place.game()?, &r#move, solution.as_deref(), place.voice()).await?)
            }
            Request::Puzzles => json!(analysis::puzzles(self.board.puzzles)?),
            Request::Solve { place, moves, r#move } => {
                json!(session.solve(&place.game()?, moves, r#move.as_deref(), place.voice()).await?)
            }
        })
    }
}
