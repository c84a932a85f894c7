//! Sorting by place. Each use of `sort` would bring several kilobytes of code into the WebAssembly module.

/// A stable sort, and a quick one where the items are in order already.
pub fn by<T>(items: &mut [T], key: impl Fn(&T) -> (usize, usize)) {
    if items.is_sorted_by_key(&key) {
        return;
    }
    let mut sources = sorted(items.iter().map(key).zip(0..).collect());
    for place in 0..items.len() {
        // Follows one cycle of the permutation, and leaves it marked as done.
        let mut at = place;
        while let source = std::mem::replace(&mut sources[at].1, at)
            && source != place
            && source != at
        {
            items.swap(at, source);
            at = source;
        }
    }
}

#[inline(never)]
fn sorted(mut keys: Vec<((usize, usize), usize)>) -> Vec<((usize, usize), usize)> {
    keys.sort_unstable();
    keys
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_a_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..60 {
            let mut items: Vec<_> = (0..length).map(|index| (rng.usize(..9), rng.usize(..2), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| (item.0, item.1));
            super::by(&mut items, |item| (item.0, item.1));
            assert_eq!(items, expected);
        }
    }
}
