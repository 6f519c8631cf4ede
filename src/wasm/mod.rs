//! What only a WebAssembly build needs: the JavaScript binding, and the allocator.

#[cfg(feature = "js")]
mod command;
#[cfg(all(target_arch = "wasm32", any(feature = "js", feature = "ui")))]
mod heap;
#[cfg(feature = "js")]
mod js;
