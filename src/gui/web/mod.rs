//! HTTP and the page's socket.

mod access;
mod assets;
mod listener;
mod request;
mod socket;

use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};

pub(super) use access::AccessControl;
pub(super) use listener::Listener;

use super::Config;
use super::analysis::Library;
use super::engines::EngineList;
use super::play::Games;

/// What all connections share.
pub(super) struct App {
    pub config: Config,
    pub access: AccessControl,
    pub engines: Arc<EngineList>,
    pub games: Games,
    pub library: Library,
}

pub(super) async fn serve(listener: Listener, app: Arc<App>) -> std::io::Result<()> {
    let router = Router::new()
        .route("/socket", get(socket::upgrade))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(app.clone(), access::guard))
        .with_state(app);
    axum::serve(listener, router).await
}
