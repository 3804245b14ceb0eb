mod edits;
mod errors;
mod intent;
mod model;
