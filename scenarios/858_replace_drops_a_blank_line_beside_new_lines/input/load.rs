use std::fs;

fn load() {}
