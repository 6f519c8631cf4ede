//! `jq`, by the `jaq` crates. jaq fails in places where jq does not, so a filter that fails is not modelled.

use super::options::Options;
use super::process::Process;
use crate::shell::interrupt::{Interrupt, Run};
use crate::text::excerpt;
use crate::value::Value;
use base64::prelude::{BASE64_STANDARD, Engine};
use jaq_core::data::JustLut;
use jaq_core::load::{self, Arena, File, Loader};
use jaq_core::native::{self, bome, v};
use jaq_core::{Compiler, Ctx, Error, RunPtr, Vars};
use jaq_json::{Val, ValR, read};
use regex_lite::{NoExpand, Regex};

type Data = JustLut<Val>;

/// Compiling a filter costs about this many units of the shell's limit.
const WORK: usize = 200;

/// jaq's definitions that need a clock, a terminal or large libraries, or that may never end.
const LEFT_OUT: &[&str] = &[
    "@base64",
    "@base64d",
    "@html",
    "@htmld",
    "@uri",
    "@urid",
    "capture",
    "combinations",
    "debug",
    "drem",
    "fromdate",
    "gamma",
    "gsub",
    "halt",
    "halt_error",
    "logb",
    "match",
    "nexttoward",
    "pow10",
    "repeat",
    "scalb",
    "scan",
    "scan_",
    "significand",
    "splits",
    "stderr",
    "sub",
    "test",
    "todate",
    "until",
    "while",
];

const LONG: &[(&str, char)] = &[
    ("compact-output", 'c'),
    ("exit-status", 'e'),
    ("join-output", 'j'),
    ("null-input", 'n'),
    ("raw-output", 'r'),
    ("slurp", 's'),
    ("sort-keys", 'S'),
];

pub fn jq(process: &mut Process) -> Run<u8> {
    let mut words = Vec::new();
    let mut variables = Vec::new();
    let mut rest = process.words;
    while let [word, later @ ..] = rest {
        rest = match (word.as_str(), later) {
            (option @ ("--arg" | "--argjson"), [name, text, later @ ..]) => {
                let value = if option == "--arg" {
                    Some(Val::from(text.clone()))
                } else {
                    read::parse_single(text.as_bytes()).ok()
                };
                variables.push((format!("${name}"), value.ok_or_else(|| process.not_modelled())?));
                later
            }
            _ => {
                words.push(word.clone());
                later
            }
        };
    }
    let options = Options::read("jq", &words, "MScejnrs", "", LONG)?;
    let (code, files) = options.operands.split_first().map_or((".", &[][..]), |(code, files)| (*code, files));
    let inputs = if options.has('n') { vec![Val::Null] } else { inputs_in(&process.read_all(files)?)? };
    let inputs = if options.has('s') { vec![inputs.into_iter().collect()] } else { inputs };
    process.work += WORK;

    let mut last = None;
    run_filter(code, variables, inputs, &mut |value| {
        let mut value: Value = serde_json::from_str(&value.to_string()).map_err(|_| unfollowed(code, ""))?;
        drop_zero_fractions(&mut value);
        if options.has('S') {
            value.sort_all_objects();
        }
        process.print(&match &value {
            Value::String(text) if options.has('r') || options.has('j') => text.clone(),
            _ if options.has('c') => value.to_string(),
            _ => format!("{value:#}"),
        })?;
        last = Some(value);
        process.print(if options.has('j') { "" } else { "\n" })
    })?;
    Ok(match last {
        None if options.has('e') => 4,
        Some(Value::Null | Value::Bool(false)) if options.has('e') => 1,
        _ => 0,
    })
}

fn inputs_in(text: &str) -> Run<Vec<Val>> {
    let not_json = || Interrupt::NotModelled("What `jq` gets here is not JSON.".into());
    // This reader bounds the depth, and jaq's does not.
    if serde_json::Deserializer::from_str(text).into_iter::<Value>().any(|value| value.is_err()) {
        return Err(not_json());
    }
    read::parse_many(text.as_bytes()).map(|value| value.map_err(|_| not_json())).collect()
}

fn unfollowed(code: &str, cause: &str) -> Interrupt {
    Interrupt::NotModelled(format!("kubedry cannot follow the filter `{}` of `jq`{cause}.", excerpt(code)))
}

#[allow(clippy::map_identity, reason = "each map shortens the lifetime of the names to that of the filter")]
fn run_filter(
    code: &str,
    variables: Vec<(String, Val)>,
    inputs: Vec<Val>,
    emit: &mut dyn FnMut(Val) -> Run<()>,
) -> Run<()> {
    const MAX_BYTES: usize = 4000;
    const MAX_BRACKETS: usize = 100;
    if code.contains("def ")
        || code.contains("recurse(")
        || code.len() > MAX_BYTES
        || code.matches(['(', '[', '{']).count() > MAX_BRACKETS
    {
        return Err(unfollowed(code, ""));
    }
    let own = load::parse(include_str!("prelude.jq"), |parser| parser.defs()).unwrap_or_default();
    let standard = jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs());
    let standard = standard.filter(|def| !LEFT_OUT.contains(&def.name) && (def.name, def.args.len()) != ("split", 2));
    let arena = Arena::default();
    let loader = Loader::new(standard.chain(own).map(|def| -> load::parse::Def<&str> { def }));
    let modules = loader.load(&arena, File { code, path: () }).map_err(|_| unfollowed(code, ""))?;
    let functions = jaq_core::funs::<Data>().chain(jaq_std::base_funs()).chain(jaq_json::funs());
    let functions = functions.chain(own_functions().into_iter().map(native::run::<Data>));
    let compiler = Compiler::<&str, Data>::default().with_funs(functions.map(|function| -> (&str, _, _) { function }));
    let compiler = compiler.with_global_vars(variables.iter().map(|(name, _)| name.as_str()));
    let filter = compiler.compile(modules).map_err(|_| unfollowed(code, ""))?;

    for input in inputs {
        let context = Ctx::<Data>::new(&filter.lut, Vars::new(variables.iter().map(|(_, value)| value.clone())));
        for output in filter.id.run((context, input)) {
            emit(output.map_err(|exception| {
                let cause = exception.get_err().map(|error| format!(": {}", excerpt(&error.to_string())));
                unfollowed(code, &cause.unwrap_or_default())
            })?)?;
        }
    }
    Ok(())
}

/// jq prints `2.0` as `2`.
fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 1e15) {
                *value = (whole as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        _ => {}
    }
}

fn own_functions() -> [native::Filter<RunPtr<Data>>; 4] {
    [
        ("_encode", v(0), |call| bome(text_in(&call.1).map(|text| BASE64_STANDARD.encode(text).into()))),
        ("_decode", v(0), |call| bome(decoded(&call.1))),
        ("_test", v(2), |mut call| {
            let flags = call.0.pop_var();
            let pattern = call.0.pop_var();
            bome(is_match(&call.1, &pattern, &flags))
        }),
        ("_replace", v(3), |mut call| {
            let most = call.0.pop_var();
            let replacement = call.0.pop_var();
            let pattern = call.0.pop_var();
            bome(replaced(&call.1, &pattern, &replacement, usize::from(most == Val::from(1_usize))))
        }),
    ]
}

fn text_in(value: &Val) -> Result<String, jaq_json::Error> {
    serde_json::from_str(&value.to_string()).map_err(|_| Error::typ(value.clone(), "string"))
}

fn decoded(value: &Val) -> ValR {
    let bytes = BASE64_STANDARD.decode(text_in(value)?).map_err(Error::str)?;
    Ok(String::from_utf8(bytes).map_err(Error::str)?.into())
}

fn is_match(value: &Val, pattern: &Val, flags: &Val) -> ValR {
    let regex = Regex::new(&format!("(?{}:{})", text_in(flags)?, text_in(pattern)?)).map_err(Error::str)?;
    Ok(regex.is_match(&text_in(value)?).into())
}

/// With 0 for `most`, all matches are replaced.
fn replaced(value: &Val, pattern: &Val, replacement: &Val, most: usize) -> ValR {
    let regex = Regex::new(&text_in(pattern)?).map_err(Error::str)?;
    Ok(regex.replacen(&text_in(value)?, most, NoExpand(&text_in(replacement)?)).into_owned().into())
}
