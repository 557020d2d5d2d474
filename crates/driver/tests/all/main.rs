mod history;
mod parser;
mod playing;
mod soak;
mod tracing;
