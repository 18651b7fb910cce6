mod hull;
mod keel;
mod mast;
