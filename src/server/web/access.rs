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

use super::App;
use crate::server::Config;
use crate::server::store::Store;

pub(crate) struct AccessControl {
    address: SocketAddr,
    /// The names, besides `localhost`, that a `Host` header may hold.
    names: Vec<String>,
    /// Asked for as soon as another computer can reach the server.
    token: Option<String>,
}

type Refusal = (StatusCode, &'static str);

impl AccessControl {
    pub fn new(config: &Config, address: SocketAddr, store: &Store) -> Result<AccessControl> {
        let is_private = address.ip().is_loopback() && config.aliases.is_empty();
        let token = (!is_private).then(|| store.token()).transpose()?;
        let listening_name = (!address.ip().is_unspecified()).then_some(&config.host);
        let names = config.aliases.iter().chain(listening_name).map(|name| name.to_ascii_lowercase()).collect();
        Ok(AccessControl { address, names, token })
    }

    /// The address for the owner to open.
    pub fn url(&self) -> String {
        let place = match self.address.ip().is_unspecified() {
            true => format!("localhost:{}", self.address.port()),
            false => self.address.to_string(),
        };
        let query = self.token.as_ref().map(|token| format!("?token={token}"));
        format!("http://{place}/{}", query.unwrap_or_default())
    }

    /// The name by which other computers reach the server, if it is known.
    pub fn public_host(&self) -> Option<&str> {
        self.token.as_ref().and(self.names.first()).map(String::as_str)
    }

    /// Keeps other sites out: one whose name has been pointed at this address fails on `Host`, and
    /// one that calls from its own page fails on `Origin`.
    fn check_site(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if !host.parse().is_ok_and(|authority: Authority| self.answers_to(authority.host()) && !host.contains('@')) {
            return Err((StatusCode::FORBIDDEN, "The board does not answer to this name; see --allow-host."));
        }
        let is_own = |origin: &HeaderValue| {
            let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            authority.is_some_and(|(_, authority)| authority.eq_ignore_ascii_case(host))
        };
        match headers.get(header::ORIGIN).is_none_or(is_own) {
            true => Ok(()),
            false => Err((StatusCode::FORBIDDEN, "Another site may not use the board.")),
        }
    }

    fn answers_to(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        let number = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name == "localhost"
            || self.names.contains(&name)
            || number.is_ok_and(|number| number.is_loopback() || !self.address.ip().is_loopback())
    }

    /// Browsers share cookies between the ports of a host, and two boards must not share these.
    fn cookie_name(&self, kind: &str) -> String {
        format!("dualchess-{}-{kind}", self.address.port())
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
    let cookie = |kind, secret| format!("{}={secret}; Path=/; HttpOnly; SameSite=Lax", access.cookie_name(kind));
    let guest = |invitation| app.board.invited_by(invitation).map(|game| Visitor::Guest { game });

    if let Some(invitation) = in_query("invite") {
        let guest = guest(invitation).ok_or((StatusCode::FORBIDDEN, "This invitation is not valid."))?;
        return Ok((guest, access.token.as_ref().map(|_| cookie("invite", invitation))));
    }
    let Some(token) = &access.token else { return Ok((Visitor::Owner, None)) };
    if [in_query("token"), in_cookie("token")].into_iter().flatten().any(|guess| is_secret(guess, token)) {
        return Ok((Visitor::Owner, Some(cookie("token", token))));
    }
    let unknown = (StatusCode::UNAUTHORIZED, "Open the whole address that `dualchess gui` printed, with its token.");
    Ok((in_cookie("invite").and_then(guest).ok_or(unknown)?, None))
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
