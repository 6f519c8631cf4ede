mod history;
mod properties;
mod runbooks;
mod script;
mod stuck;
