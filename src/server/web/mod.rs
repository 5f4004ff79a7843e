//! HTTP and the page's socket.

mod access;
mod assets;
mod entrance;
mod listener;
mod socket;

use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};
use dualchess_board::Board;

pub(super) use access::AccessControl;
pub(super) use entrance::forwarding_file;
pub(super) use listener::Listener;

/// What all connections share.
pub(super) struct App {
    pub access: AccessControl,
    pub board: Arc<Board>,
}

pub(super) async fn serve(listener: Listener, app: Arc<App>) -> std::io::Result<()> {
    let router = Router::new()
        .route("/socket", get(socket::upgrade))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(app.clone(), access::guard))
        .with_state(app);
    axum::serve(listener, router).await
}
