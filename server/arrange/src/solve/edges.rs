use reglet_layout::Length;

/// The known distances between edges: a union-find with offsets.
pub struct EdgeOffsets(Vec<(usize, Length)>);

impl EdgeOffsets {
    pub fn new(count: usize) -> Self {
        Self((0..count).map(|edge| (edge, Length::ZERO)).collect())
    }

    /// The representative of the set of `edge`, and the offset of `edge` from it.
    fn find_root(&mut self, edge: usize) -> (usize, Length) {
        let mut found = (edge, Length::ZERO);
        while self.0[found.0].0 != found.0 {
            found = (self.0[found.0].0, found.1 + self.0[found.0].1);
        }
        self.0[edge] = found;
        found
    }

    pub fn find_distance(&mut self, from: usize, to: usize) -> Option<Length> {
        let (from, to) = (self.find_root(from), self.find_root(to));
        (from.0 == to.0).then_some(to.1 - from.1)
    }

    /// Puts `to` at `distance` past `from`, unless their distance is already known.
    pub fn set_distance(&mut self, from: usize, to: usize, find_distance: Length) {
        let (from, to) = (self.find_root(from), self.find_root(to));
        if from.0 != to.0 {
            self.0[to.0] = (from.0, from.1 + find_distance - to.1);
        }
    }
}
