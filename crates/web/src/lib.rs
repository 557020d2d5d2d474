//! The session behind `wasm-bindgen`, for the worker of pawprint's page. It knows nothing of the DOM.
//!
//! A [`Storage`] mirrors the browser's, and a [`Player`] plays one game over it. What is not bytes
//! goes in and out as JSON, in the shapes of `web/src/protocol.ts`.

#![cfg(target_family = "wasm")]

mod frames;
mod jobs;
mod panels;
mod player;
mod storage;
mod update;

pub use player::Player;
pub use storage::Storage;
use wasm_bindgen::JsError;

/// The whole chain of causes, as the command line gives it.
fn refusal(error: impl Into<anyhow::Error>) -> JsError {
    JsError::new(&format!("{:#}", error.into()))
}
