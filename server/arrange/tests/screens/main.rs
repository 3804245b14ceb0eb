mod arrange;
mod completion;
mod native;
mod properties;
mod support;
mod tidy;
