mod bad_input;
mod pipeline;
mod replay;
