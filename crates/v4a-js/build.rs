//! Lets the addon leave Node's symbols to the process that loads it.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family != "wasm") {
        napi_build::setup();
    }
}
