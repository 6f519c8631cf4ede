//! `test`, `[ … ]` and `[[ … ]]`.

use super::state::Interpreter;
use crate::shell::interrupt::{Interrupt, Run, Status};
use crate::shell::patterns::{Dialect, compile, matches_glob, posix_source};
use brush_parser::ast::{BinaryPredicate, ExtendedTestExpr, TestExpr, UnaryPredicate};

const MAX_WORDS: usize = 40;

impl Interpreter<'_> {
    pub fn test(&mut self, words: &[String]) -> Run<Status> {
        let misused = || Interrupt::Fails(2, format!("bash: [: {}: unexpected operands", words.join(" ")));
        if words.len() > MAX_WORDS {
            return Err(misused());
        }
        match brush_parser::test_command::parse(words).map_err(|_| misused())? {
            TestExpr::False if !words.is_empty() => Err(misused()),
            expression => Ok(Status::of(self.holds(&expression)?)),
        }
    }

    fn holds(&mut self, expression: &TestExpr) -> Run<bool> {
        Ok(match expression {
            TestExpr::False => false,
            TestExpr::Literal(text) => !text.is_empty(),
            TestExpr::And(left, right) => self.holds(left)? & self.holds(right)?,
            TestExpr::Or(left, right) => self.holds(left)? | self.holds(right)?,
            TestExpr::Not(inner) => !self.holds(inner)?,
            TestExpr::Parenthesized(inner) => self.holds(inner)?,
            TestExpr::UnaryTest(predicate, operand) => self.unary_test(predicate, operand)?,
            TestExpr::BinaryTest(predicate, left, right) => match order_test(predicate) {
                Some(accepts) => accepts(integer(left)?.cmp(&integer(right)?)),
                None => text_test(predicate, left, right)?,
            },
        })
    }

    pub fn extended_test(&mut self, expression: &ExtendedTestExpr) -> Run<bool> {
        Ok(match expression {
            ExtendedTestExpr::And(left, right) => self.extended_test(left)? && self.extended_test(right)?,
            ExtendedTestExpr::Or(left, right) => self.extended_test(left)? || self.extended_test(right)?,
            ExtendedTestExpr::Not(inner) => !self.extended_test(inner)?,
            ExtendedTestExpr::Parenthesized(inner) => self.extended_test(inner)?,
            ExtendedTestExpr::UnaryTest(predicate, word) => {
                let operand = self.expand_text(&word.value)?;
                self.unary_test(predicate, &operand)?
            }
            ExtendedTestExpr::BinaryTest(predicate, left, right) => {
                let left = self.expand_text(&left.value)?;
                self.extended_comparison(predicate, &left, &right.value)?
            }
        })
    }

    /// `right` is as it was typed, since its quotes tell a pattern from a text.
    fn extended_comparison(&mut self, predicate: &BinaryPredicate, left: &str, right: &str) -> Run<bool> {
        match predicate {
            BinaryPredicate::StringExactlyMatchesPattern => matches_glob(&self.expand_glob(right)?, left),
            BinaryPredicate::StringDoesNotExactlyMatchPattern => Ok(!matches_glob(&self.expand_glob(right)?, left)?),
            BinaryPredicate::StringMatchesRegex | BinaryPredicate::StringContainsSubstring => {
                let pattern = self.expand_pattern(right, regex_lite::escape)?;
                let captures = compile(&posix_source(&pattern, Dialect::Extended)?)?.captures(left);
                let groups = captures.iter().flat_map(|captures| captures.iter());
                let groups = groups.map(|group| group.map_or("", |group| group.as_str()).to_string()).collect();
                self.assign("BASH_REMATCH", groups, self.unknown.is_none())?;
                Ok(captures.is_some())
            }
            _ => {
                let right = self.expand_text(right)?;
                match order_test(predicate) {
                    Some(_) if self.unknown.is_some() => Ok(false),
                    Some(accepts) => Ok(accepts(self.calculate(left)?.cmp(&self.calculate(&right)?))),
                    None => text_test(predicate, left, &right),
                }
            }
        }
    }

    fn unary_test(&mut self, predicate: &UnaryPredicate, operand: &str) -> Run<bool> {
        let folder = self.folder();
        Ok(match predicate {
            UnaryPredicate::StringHasZeroLength => operand.is_empty(),
            UnaryPredicate::StringHasNonZeroLength => !operand.is_empty(),
            UnaryPredicate::FileExistsAndIsDir => !operand.is_empty() && folder.is_folder(operand)?,
            _ if folder.files.is_unknown(&folder.resolve(operand)?) => {
                return Err(Interrupt::Unknown("kubedry does not know whether that file was written.".into()));
            }
            UnaryPredicate::FileExists | UnaryPredicate::FileExistsAndIsReadable => folder.exists(operand)?,
            UnaryPredicate::FileExistsAndIsRegularFile => folder.exists(operand)? && !folder.is_folder(operand)?,
            UnaryPredicate::FileExistsAndIsNotZeroLength => {
                folder.exists(operand)? && folder.try_read(operand)?.ok().is_none_or(|text| !text.is_empty())
            }
            _ => return Err(Interrupt::not_modelled(&format!("[ {predicate} ]"))),
        })
    }
}

/// For a comparison of numbers.
fn order_test(predicate: &BinaryPredicate) -> Option<fn(std::cmp::Ordering) -> bool> {
    use std::cmp::Ordering;
    match predicate {
        BinaryPredicate::ArithmeticEqualTo => Some(Ordering::is_eq),
        BinaryPredicate::ArithmeticNotEqualTo => Some(Ordering::is_ne),
        BinaryPredicate::ArithmeticLessThan => Some(Ordering::is_lt),
        BinaryPredicate::ArithmeticLessThanOrEqualTo => Some(Ordering::is_le),
        BinaryPredicate::ArithmeticGreaterThan => Some(Ordering::is_gt),
        BinaryPredicate::ArithmeticGreaterThanOrEqualTo => Some(Ordering::is_ge),
        _ => None,
    }
}

fn text_test(predicate: &BinaryPredicate, left: &str, right: &str) -> Run<bool> {
    Ok(match predicate {
        BinaryPredicate::StringExactlyMatchesString | BinaryPredicate::StringExactlyMatchesPattern => left == right,
        BinaryPredicate::StringDoesNotExactlyMatchString | BinaryPredicate::StringDoesNotExactlyMatchPattern => {
            left != right
        }
        BinaryPredicate::LeftSortsBeforeRight => left < right,
        BinaryPredicate::LeftSortsAfterRight => left > right,
        _ => return Err(Interrupt::not_modelled(&format!("[ {predicate} ]"))),
    })
}

fn integer(text: &str) -> Run<i64> {
    text.trim().parse().map_err(|_| Interrupt::Fails(2, format!("bash: [: {text}: integer expression expected")))
}
