//! `bindgen MODULE DIR` writes the module's JavaScript glue. Built here, it always has the version
//! of `wasm-bindgen` that the module has.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, dir] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: bindgen MODULE DIR");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("v4a").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(dir)
}
