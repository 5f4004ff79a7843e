//! The engine and the board as one WebAssembly module, which `package/runtime.js` runs. See `docs/web.md`.

#![cfg(target_arch = "wasm32")]

// Each module uses only those declared before it.
mod imports;

mod executor;

mod fiber;

mod platform;

mod scheduler;

mod storage;

mod board;

mod protocol;

mod exports;
