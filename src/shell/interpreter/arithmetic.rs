//! `$((…))`, in 64 bits that wrap.

use super::state::Interpreter;
use crate::shell::interrupt::{Interrupt, Run};
use brush_parser::ast::{ArithmeticExpr, ArithmeticTarget, BinaryOperator, UnaryAssignmentOperator, UnaryOperator};

/// These bound the parser's recursion and its time.
const MAX_BYTES: usize = 300;
const MAX_INDEXES: usize = 4;

impl Interpreter<'_> {
    pub fn arithmetic(&mut self, typed: &str) -> Run<i64> {
        let text = if typed.contains(['$', '`', '"']) { self.expand_text(typed)? } else { typed.into() };
        if self.unknown.is_some() {
            return Ok(0);
        }
        self.calculate(&text)
    }

    /// For a text that has been expanded.
    pub fn calculate(&mut self, text: &str) -> Run<i64> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(0);
        }
        if let Ok(number) = text.parse()
            && !text.starts_with('0')
        {
            return Ok(number);
        }
        let not_modelled = || Interrupt::not_modelled(&format!("$(({text}))"));
        if text.len() > MAX_BYTES || text.matches('[').count() > MAX_INDEXES {
            return Err(not_modelled());
        }
        self.budget.spend(1)?;
        let expression = brush_parser::arithmetic::parse(text).map_err(|_| not_modelled())?;
        self.nested(|shell| shell.evaluate(&expression))
    }

    fn evaluate(&mut self, expression: &ArithmeticExpr) -> Run<i64> {
        Ok(match expression {
            ArithmeticExpr::Literal(number) => *number,
            ArithmeticExpr::Reference(target) => self.value_of(target)?,
            ArithmeticExpr::UnaryOp(operator, operand) => {
                let number = self.evaluate(operand)?;
                match operator {
                    UnaryOperator::UnaryPlus => number,
                    UnaryOperator::UnaryMinus => number.wrapping_neg(),
                    UnaryOperator::BitwiseNot => !number,
                    UnaryOperator::LogicalNot => (number == 0).into(),
                }
            }
            ArithmeticExpr::BinaryOp(operator, left, right) => {
                let left = self.evaluate(left)?;
                self.combine(operator, left, right)?
            }
            ArithmeticExpr::Conditional(condition, then, otherwise) => {
                let chosen = if self.evaluate(condition)? == 0 { otherwise } else { then };
                self.evaluate(chosen)?
            }
            ArithmeticExpr::Assignment(target, value) => {
                let number = self.evaluate(value)?;
                self.store(target, number)?
            }
            ArithmeticExpr::BinaryAssignment(operator, target, right) => {
                let left = self.value_of(target)?;
                let number = self.combine(operator, left, right)?;
                self.store(target, number)?
            }
            ArithmeticExpr::UnaryAssignment(operator, target) => {
                use UnaryAssignmentOperator::{PostfixIncrement, PrefixDecrement, PrefixIncrement};
                let before = self.value_of(target)?;
                let change = if matches!(operator, PrefixIncrement | PostfixIncrement) { 1 } else { -1 };
                let after = self.store(target, before.wrapping_add(change))?;
                if matches!(operator, PrefixIncrement | PrefixDecrement) { after } else { before }
            }
        })
    }

    fn value_of(&mut self, target: &ArithmeticTarget) -> Run<i64> {
        let text = match target {
            ArithmeticTarget::Variable(name) => self.item_or_nothing(name, 0),
            ArithmeticTarget::ArrayElement(name, index) => {
                let index = self.evaluate(index)?;
                self.item_or_nothing(name, index)
            }
        };
        self.calculate(&text)
    }

    fn store(&mut self, target: &ArithmeticTarget, number: i64) -> Run<i64> {
        match target {
            ArithmeticTarget::Variable(name) => self.assign(name, vec![number.to_string()], self.unknown.is_none())?,
            ArithmeticTarget::ArrayElement(name, _) => self.session.scope.forget(name),
        }
        Ok(number)
    }

    fn combine(&mut self, operator: &BinaryOperator, left: i64, right: &ArithmeticExpr) -> Run<i64> {
        let right = match operator {
            BinaryOperator::LogicalAnd if left == 0 => return Ok(0),
            BinaryOperator::LogicalOr if left != 0 => return Ok(1),
            _ => self.evaluate(right)?,
        };
        Ok(match operator {
            BinaryOperator::Divide | BinaryOperator::Modulo if right == 0 => {
                return Err(Interrupt::NotModelled("This divides by 0.".into()));
            }
            BinaryOperator::Power => left.wrapping_pow(right as u32),
            BinaryOperator::Multiply => left.wrapping_mul(right),
            BinaryOperator::Divide => left.wrapping_div(right),
            BinaryOperator::Modulo => left.wrapping_rem(right),
            BinaryOperator::Comma => right,
            BinaryOperator::Add => left.wrapping_add(right),
            BinaryOperator::Subtract => left.wrapping_sub(right),
            BinaryOperator::ShiftLeft => left.wrapping_shl(right as u32),
            BinaryOperator::ShiftRight => left.wrapping_shr(right as u32),
            BinaryOperator::LessThan => (left < right).into(),
            BinaryOperator::LessThanOrEqualTo => (left <= right).into(),
            BinaryOperator::GreaterThan => (left > right).into(),
            BinaryOperator::GreaterThanOrEqualTo => (left >= right).into(),
            BinaryOperator::Equals => (left == right).into(),
            BinaryOperator::NotEquals => (left != right).into(),
            BinaryOperator::BitwiseAnd => left & right,
            BinaryOperator::BitwiseXor => left ^ right,
            BinaryOperator::BitwiseOr => left | right,
            BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr => (right != 0).into(),
        })
    }
}
