//! Where each box goes. What a command adds takes free places, so that nothing that was there moves for it.

use super::folding::Fold;

pub const BOX_WIDTH: usize = 172;
pub const BOX_HEIGHT: usize = 40;
pub const COLUMN_GAP: usize = 36;
pub const ROW_GAP: usize = 20;
const COLUMN: usize = BOX_WIDTH + COLUMN_GAP;
const ROW: usize = BOX_HEIGHT + ROW_GAP;
pub const MARGIN: usize = 18;
/// An owner is centred on its dependents, but stays near the first of very many.
const LOWEST_OWNER: usize = 3 * ROW;
const LOOSE_COLUMNS: usize = 3;

/// `lines` are pairs of boxes.
pub fn places(folds: &[Fold], lines: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut commands_before: Vec<usize> = Vec::new();
    for fold in folds {
        commands_before.push(fold.commands_before.max(fold.parent.map_or(0, |parent| commands_before[parent])));
    }
    let (mut placed, mut later): (Vec<_>, Vec<_>) = (0..folds.len()).partition(|index| commands_before[*index] == 0);
    let mut is_loose = vec![true; folds.len()];
    for (owner, dependent) in lines.iter().filter(|(a, b)| commands_before[*a] == 0 && commands_before[*b] == 0) {
        is_loose[*owner] = false;
        is_loose[*dependent] = false;
    }
    let mut places = first_places(folds, &placed, &is_loose);
    crate::value::sort_by(&mut later, |a, b| commands_before[*a].cmp(&commands_before[*b]));
    for index in later {
        // A dependent goes beside its owner or below, and any other box under all the rest.
        let bottom = || placed.iter().map(|other| places[*other].1 + ROW).max().unwrap_or(0);
        let (x, mut y) =
            folds[index].parent.map_or_else(|| (0, bottom()), |owner| (places[owner].0 + COLUMN, places[owner].1));
        while let Some(other) =
            placed.iter().map(|other| places[*other]).find(|other| other.0 == x && other.1.abs_diff(y) < ROW)
        {
            y = other.1 + ROW;
        }
        places[index] = (x, y);
        placed.push(index);
    }
    places
}

/// Each leaf gets a row. The boxes that no line touches fill rows of their own at the bottom.
fn first_places(folds: &[Fold], indexes: &[usize], is_loose: &[bool]) -> Vec<(usize, usize)> {
    let mut places = vec![(0, 0); folds.len()];
    let mut rows = 0;
    for (position, &index) in indexes.iter().enumerate().filter(|(_, index)| !is_loose[**index]) {
        places[index] = (folds[index].column * COLUMN, rows * ROW);
        rows += usize::from(indexes.get(position + 1).is_none_or(|next| folds[*next].parent != Some(index)));
    }
    // Backwards, every box is placed before its parent, and the last child comes first.
    let mut spans = vec![None; folds.len()];
    for &index in indexes.iter().rev() {
        if let Some((first, last)) = spans[index] {
            places[index].1 = usize::midpoint(first, last).min(first + LOWEST_OWNER);
        }
        if let Some(parent) = folds[index].parent {
            let y = places[index].1;
            spans[parent] = Some((y, spans[parent].map_or(y, |(_, last)| last)));
        }
    }
    let columns = indexes.iter().map(|index| folds[*index].column + 1).max().unwrap_or(0).clamp(2, LOOSE_COLUMNS);
    for (count, index) in indexes.iter().filter(|index| is_loose[**index]).enumerate() {
        places[*index] = (count % columns * COLUMN, (rows + count / columns) * ROW);
    }
    places
}
