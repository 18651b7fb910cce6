//! The calls of the WebAssembly module.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::objects::Objects;
use crate::{serve, splice};

#[wasm_bindgen]
pub struct Backend {
    objects: Objects,
}

#[wasm_bindgen]
impl Backend {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { objects: Objects::default() }
    }

    pub fn call(&self, request: &str, data: &[u8]) -> Vec<u8> {
        serve::reply_to(&self.objects, request, data)
    }

    pub fn splices(&self, text: &[u8], is_ascii: bool, diff: &str, profile: &str) -> String {
        splice::of(text, is_ascii, diff, profile)
    }
}
