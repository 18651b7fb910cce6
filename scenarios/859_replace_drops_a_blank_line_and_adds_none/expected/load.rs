use std::fs;

fn load(id: u8) {}
