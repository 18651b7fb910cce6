//! The calls of the Node addon.

use std::sync::Arc;

use napi::bindgen_prelude::{AsyncTask, Uint8Array};
use napi::{Env, Result, Task};
use napi_derive::napi;

use crate::objects::Objects;
use crate::{serve, splice};

/// Each JavaScript thread has its own, which ends with it.
#[napi]
pub struct Backend {
    objects: Arc<Objects>,
}

#[napi]
impl Backend {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self { objects: Arc::default() }
    }

    #[napi(catch_unwind)]
    pub fn call(&self, request: String, data: &[u8]) -> Uint8Array {
        serve::reply_to(&self.objects, &request, data).into()
    }

    /// As `call`, on Node's thread pool.
    #[napi]
    pub fn call_off_loop(&self, request: String, data: &[u8]) -> AsyncTask<Call> {
        AsyncTask::new(Call { objects: self.objects.clone(), request, data: data.into() })
    }

    /// Tells the garbage collector of memory that JavaScript's objects hold in Rust.
    #[napi]
    pub fn weigh(&self, env: Env, bytes: i64) -> Result<()> {
        env.adjust_external_memory(bytes).map(drop)
    }

    #[napi(catch_unwind)]
    pub fn splices(&self, text: &[u8], is_ascii: bool, diff: String, profile: String) -> String {
        splice::of(text, is_ascii, &diff, &profile)
    }
}

pub struct Call {
    objects: Arc<Objects>,
    request: String,
    data: Vec<u8>,
}

impl Task for Call {
    type Output = Vec<u8>;
    type JsValue = Uint8Array;

    fn compute(&mut self) -> Result<Vec<u8>> {
        Ok(serve::reply_to(&self.objects, &self.request, &self.data))
    }

    fn resolve(&mut self, _: Env, reply: Vec<u8>) -> Result<Uint8Array> {
        Ok(reply.into())
    }
}
