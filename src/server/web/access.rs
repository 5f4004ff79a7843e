//! Decides who is asking: the board's owner, an invited guest, or someone to refuse.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use anyhow::Result;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use dualchess_board::Visitor;
use dualchess_board::secret::is_secret;

use super::{App, entrance};
use crate::server::Config;
use crate::server::store::Store;

pub(crate) struct AccessControl {
    address: SocketAddr,
    /// The names, besides `localhost`, that a `Host` header may hold.
    names: Vec<String>,
    /// Whether another computer can reach the server.
    is_public: bool,
    /// Needed on loopback too, which all users of a computer share.
    token: String,
}

/// The longest that browsers keep a cookie, in seconds. Each visit renews it, so bookmarks go on working.
const COOKIE_LIFE: u32 = 400 * 24 * 60 * 60;

enum Refusal {
    Forbidden(&'static str),
    NoToken,
    WrongToken,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        match self {
            Refusal::Forbidden(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
            Refusal::NoToken => entrance::locked(false),
            Refusal::WrongToken => entrance::locked(true),
        }
    }
}

impl AccessControl {
    pub fn new(config: &Config, address: SocketAddr, store: &Store) -> Result<AccessControl> {
        let is_public = !address.ip().is_loopback() || !config.aliases.is_empty();
        let listening_name = (!address.ip().is_unspecified()).then_some(&config.host);
        let names = config.aliases.iter().chain(listening_name).map(|name| name.to_ascii_lowercase()).collect();
        Ok(AccessControl { address, names, is_public, token: store.token()? })
    }

    /// The address for the owner to open.
    pub fn url(&self) -> String {
        let place = match self.address.ip().is_unspecified() {
            true => format!("localhost:{}", self.address.port()),
            false => self.address.to_string(),
        };
        format!("http://{place}/?token={}", self.token)
    }

    /// The name by which other computers reach the server, if it is known.
    pub fn public_host(&self) -> Option<&str> {
        self.names.first().filter(|_| self.is_public).map(String::as_str)
    }

    /// Keeps other sites out: one whose name has been pointed at this address fails on `Host`, and
    /// one that calls from its own page fails on `Origin`.
    fn check_site(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if !host.parse().is_ok_and(|authority: Authority| self.answers_to(authority.host()) && !host.contains('@')) {
            return Err(Refusal::Forbidden("The board does not answer to this name; see --allow-host."));
        }
        let is_own = |origin: &HeaderValue| {
            let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            authority.is_some_and(|(_, authority)| authority.eq_ignore_ascii_case(host))
        };
        match headers.get(header::ORIGIN).is_none_or(is_own) {
            true => Ok(()),
            false => Err(Refusal::Forbidden("Another site may not use the board.")),
        }
    }

    fn answers_to(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        let number = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name == "localhost"
            || self.names.contains(&name)
            || number.is_ok_and(|number| number.is_loopback() || !self.address.ip().is_loopback())
    }

    /// Browsers share cookies between the ports of a host, so each data folder has names of its own.
    fn cookie_name(&self, kind: &str) -> String {
        format!("dualchess-{:08x}-{kind}", crc32fast::hash(self.token.as_bytes()))
    }
}

fn lookup<'a>(pairs: &'a str, separator: char, name: &str) -> Option<&'a str> {
    pairs.split(separator).find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

/// The visitor, and the cookie that lets the page's further requests in.
fn identify(app: &App, request: &Request) -> Result<(Visitor, Option<String>), Refusal> {
    let access = &app.access;
    let cookies = request.headers().get(header::COOKIE).and_then(|cookies| cookies.to_str().ok());
    let in_query = |kind| lookup(request.uri().query()?, '&', kind);
    let in_cookie = |kind| lookup(cookies?, ';', &access.cookie_name(kind));
    let cookie = |kind, secret| {
        format!("{}={secret}; Path=/; Max-Age={COOKIE_LIFE}; HttpOnly; SameSite=Lax", access.cookie_name(kind))
    };
    let guest = |invitation| app.board.invited_by(invitation).map(|game| Visitor::Guest { game });

    if let Some(invitation) = in_query("invite") {
        let guest = guest(invitation).ok_or(Refusal::Forbidden("This invitation is not valid."))?;
        return Ok((guest, Some(cookie("invite", invitation))));
    }
    // The form for the token takes a whole address too, and sends its `=` as `%3D` and a space as `+`.
    let typed = in_query("token").and_then(|typed| typed.rsplit("%3D").next()).map(|typed| typed.trim_matches('+'));
    if [typed, in_cookie("token")].into_iter().flatten().any(|guess| is_secret(guess, &access.token)) {
        return Ok((Visitor::Owner, Some(cookie("token", &access.token))));
    }
    match typed {
        Some(_) => Err(Refusal::WrongToken),
        None => Ok((in_cookie("invite").and_then(guest).ok_or(Refusal::NoToken)?, None)),
    }
}

pub(super) async fn guard(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Response {
    let (visitor, cookie) = match app.access.check_site(request.headers()).and_then(|()| identify(&app, &request)) {
        Ok(admitted) => admitted,
        Err(refusal) => return refusal.into_response(),
    };
    request.extensions_mut().insert(visitor);
    let mut response = next.run(request).await;
    if let Some(Ok(cookie)) = cookie.map(HeaderValue::try_from) {
        response.headers_mut().insert(header::SET_COOKIE, cookie);
    }
    response
}
