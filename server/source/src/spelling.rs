/// The candidate that `word` is most likely a misspelling of.
pub fn find_closest_match<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let max_edit_distance = word.chars().count().div_ceil(4).min(3);
    let similar_length =
        |candidate: &&str| candidate.len().abs_diff(word.len()) <= max_edit_distance * 4;
    // No word that people mistype is longer, and the distance is quadratic.
    let candidates = candidates.into_iter().filter(similar_length).filter(|_| word.len() <= 200);
    candidates
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= max_edit_distance)
        .min()
        .map(|(_, candidate)| candidate)
}
