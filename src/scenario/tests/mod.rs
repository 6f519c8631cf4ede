mod script;
mod stuck;
