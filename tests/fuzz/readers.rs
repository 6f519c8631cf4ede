#![no_main]

use kubedry::fuzz::{command, link, text};

libfuzzer_sys::fuzz_target!(|input: &str| [text, command, link].into_iter().for_each(|check| check(input)));
