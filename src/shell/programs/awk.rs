//! `awk` as it picks rows and columns: `NR>1 && $3 != "Running" {print $1, $NF}`.

use super::process::{Process, lines_of};
use crate::shell::escapes::{Escapes, unescape};
use crate::shell::interrupt::{Interrupt, Run};
use crate::shell::patterns::{Dialect, compile, posix_source};
use regex_lite::Regex;
use std::cmp::Ordering;

enum Term {
    Text(String),
    Number(usize),
    /// `$0` is the whole line.
    Field(usize),
    /// `$NF`, or `$(NF-1)` and so on.
    FieldFromEnd(usize),
    LineNumber,
    FieldCount,
}

enum Test {
    Matches { term: Term, regex: Regex, is_negated: bool },
    Compares { left: Term, accepts: fn(Ordering) -> bool, right: Term },
}

struct Rule {
    /// All the tests of one of these must hold. With none, every line is taken.
    alternatives: Vec<Vec<Test>>,
    /// What `print` parts by blanks, each of terms that stand side by side.
    columns: Vec<Vec<Term>>,
}

struct Row<'a> {
    line: &'a str,
    number: usize,
    fields: Vec<&'a str>,
}

pub fn awk(process: &mut Process) -> Run<u8> {
    let options = process.options("", "F", &[])?;
    let [program, files @ ..] = &options.operands[..] else { return Err(process.not_modelled()) };
    let rules = Parser { rest: program }.rules().ok_or_else(|| Interrupt::not_modelled(&format!("awk '{program}'")))?;
    let separator = match unescape(options.value('F').unwrap_or(" "), Escapes::C)?.as_str() {
        " " => None,
        letter if letter.len() == 1 => Some(compile(&regex_lite::escape(letter))?),
        pattern => Some(compile(&posix_source(pattern, Dialect::Extended)?)?),
    };
    for (index, line) in lines_of(&process.read_all(files)?).into_iter().enumerate() {
        let fields = match &separator {
            Some(separator) if !line.is_empty() => separator.split(line).collect(),
            _ => line.split([' ', '\t']).filter(|field| !field.is_empty()).collect(),
        };
        let row = Row { line, number: index + 1, fields };
        for rule in &rules {
            let holds = |tests: &Vec<Test>| tests.iter().all(|test| row.passes(test));
            if rule.alternatives.is_empty() || rule.alternatives.iter().any(holds) {
                let column = |terms: &Vec<Term>| terms.iter().map(|term| row.value(term)).collect::<String>();
                process.print_line(&rule.columns.iter().map(column).collect::<Vec<_>>().join(" "))?;
            }
        }
    }
    Ok(0)
}

impl Row<'_> {
    fn value(&self, term: &Term) -> String {
        match term {
            Term::Text(text) => text.clone(),
            Term::Number(number) => number.to_string(),
            Term::Field(0) => self.line.into(),
            Term::Field(number) => self.fields.get(number - 1).copied().unwrap_or_default().into(),
            Term::FieldFromEnd(back) => self.value(&Term::Field(self.fields.len().saturating_sub(*back))),
            Term::LineNumber => self.number.to_string(),
            Term::FieldCount => self.fields.len().to_string(),
        }
    }

    /// A field that looks like a number is one. A text in quotes never is.
    fn number(&self, term: &Term) -> Option<f64> {
        if let Term::Text(_) = term {
            return None;
        }
        self.value(term).trim().parse::<f64>().ok().filter(|number| number.is_finite())
    }

    fn passes(&self, test: &Test) -> bool {
        match test {
            Test::Matches { term, regex, is_negated } => regex.is_match(&self.value(term)) != *is_negated,
            Test::Compares { left, accepts, right } => accepts(match self.number(left).zip(self.number(right)) {
                Some((left, right)) => left.total_cmp(&right),
                None => self.value(left).cmp(&self.value(right)),
            }),
        }
    }
}

/// Each method gives `None` for what is not modelled.
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn is_at(&self, sign: &str) -> bool {
        self.rest.trim_start().starts_with(sign)
    }

    fn take(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, sign: &str) -> Option<()> {
        self.take(sign).then_some(())
    }

    fn rules(mut self) -> Option<Vec<Rule>> {
        let mut rules = Vec::new();
        while !self.rest.trim().is_empty() {
            rules.push(self.rule()?);
            self.take(";");
        }
        Some(rules)
    }

    fn rule(&mut self) -> Option<Rule> {
        let mut alternatives = if self.is_at("{") { Vec::new() } else { self.condition()? };
        let mut columns = Vec::new();
        if self.take("{") {
            if alternatives.is_empty() && self.take("if") {
                self.expect("(")?;
                alternatives = self.condition()?;
                self.expect(")")?;
            }
            let is_block = self.take("{");
            self.expect("print")?;
            while !self.is_at("}") && !self.is_at(";") {
                if columns.is_empty() || self.take(",") {
                    columns.push(Vec::new());
                }
                columns.last_mut()?.push(self.term()?);
            }
            self.take(";");
            if is_block {
                self.expect("}")?;
            }
            self.expect("}")?;
        } else if !self.rest.trim().is_empty() && !self.is_at(";") {
            return None;
        }
        if columns.is_empty() {
            columns.push(vec![Term::Field(0)]);
        }
        Some(Rule { alternatives, columns })
    }

    fn condition(&mut self) -> Option<Vec<Vec<Test>>> {
        let mut alternatives = vec![vec![self.test()?]];
        loop {
            if self.take("||") {
                alternatives.push(Vec::new());
            } else if !self.take("&&") {
                return Some(alternatives);
            }
            alternatives.last_mut()?.push(self.test()?);
        }
    }

    fn test(&mut self) -> Option<Test> {
        type Comparison = (&'static str, fn(Ordering) -> bool);
        const COMPARISONS: [Comparison; 6] = [
            ("==", Ordering::is_eq),
            ("!=", Ordering::is_ne),
            ("<=", Ordering::is_le),
            (">=", Ordering::is_ge),
            ("<", Ordering::is_lt),
            (">", Ordering::is_gt),
        ];
        if self.is_at("!") || self.is_at("/") {
            let is_negated = self.take("!");
            return Some(Test::Matches { term: Term::Field(0), regex: self.regex()?, is_negated });
        }
        let term = self.term()?;
        let is_negated = self.take("!~");
        if is_negated || self.take("~") {
            return Some(Test::Matches { term, regex: self.regex()?, is_negated });
        }
        let (_, accepts) = COMPARISONS.into_iter().find(|(sign, _)| self.take(sign))?;
        Some(Test::Compares { left: term, accepts, right: self.term()? })
    }

    /// Up to a closing sign that has no backslash before it.
    fn until(&mut self, closer: char) -> Option<String> {
        let mut ends = self.rest.match_indices(closer).map(|(end, _)| self.rest.split_at(end));
        let (text, rest) = ends.find(|(text, _)| !text.ends_with('\\'))?;
        self.rest = rest.get(1..)?;
        Some(text.into())
    }

    fn regex(&mut self) -> Option<Regex> {
        self.expect("/")?;
        compile(&posix_source(&self.until('/')?, Dialect::Extended).ok()?).ok()
    }

    fn number(&mut self) -> Option<usize> {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        text.strip_suffix(self.rest)?.parse().ok()
    }

    fn term(&mut self) -> Option<Term> {
        Some(if self.take("\"") {
            Term::Text(unescape(&self.until('"')?, Escapes::C).ok()?)
        } else if self.take("$NF") {
            Term::FieldFromEnd(0)
        } else if self.take("$(NF") {
            self.expect("-")?;
            let back = self.number()?;
            self.expect(")")?;
            Term::FieldFromEnd(back)
        } else if self.take("$") {
            Term::Field(self.number()?)
        } else if self.take("NR") {
            Term::LineNumber
        } else if self.take("NF") {
            Term::FieldCount
        } else {
            Term::Number(self.number()?)
        })
    }
}
