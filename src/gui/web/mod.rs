//! HTTP and the page's socket.

mod assets;
mod gate;
mod listener;
mod request;
mod socket;

use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};

pub(super) use gate::Gate;
pub(super) use listener::Listener;
pub(super) use socket::Progress;

use super::App;

pub(super) async fn serve(listener: Listener, app: Arc<App>) -> std::io::Result<()> {
    let router = Router::new()
        .route("/socket", get(socket::upgrade))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn_with_state(app.clone(), gate::guard))
        .with_state(app);
    axum::serve(listener, router).await
}
