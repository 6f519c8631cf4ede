//! A number of Pods, given as a count or as a percentage.

use crate::value::{Value, text_of};

#[derive(Clone, Copy)]
pub enum Rounding {
    Up,
    Down,
}

/// A count, or a percentage of `total`.
pub fn share_of(amount: &Value, total: i64, rounding: Rounding) -> i64 {
    let Ok(percent) = text_of(amount).trim_end_matches('%').parse::<u32>() else {
        return amount.as_i64().unwrap_or(0).clamp(0, i32::MAX.into());
    };
    let hundredths = total.saturating_mul(percent.min(1 << 30).into());
    match rounding {
        Rounding::Up => hundredths.saturating_add(99) / 100,
        Rounding::Down => hundredths / 100,
    }
}
