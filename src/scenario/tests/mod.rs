mod consequences;
mod history;
mod properties;
mod runbooks;
mod script;
mod shell;
mod stuck;
