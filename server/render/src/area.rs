/// A box in the drawing's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Area {
    pub(crate) fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w: w.max(0.0), h: h.max(0.0) }
    }

    pub(crate) fn right(self) -> f64 {
        self.x + self.w
    }

    pub(crate) fn bottom(self) -> f64 {
        self.y + self.h
    }

    pub(crate) fn min_side(self) -> f64 {
        self.w.min(self.h)
    }

    /// The point at these fractions of its width and height.
    pub(crate) fn at(self, across: f64, down: f64) -> (f64, f64) {
        (self.x + self.w * across, self.y + self.h * down)
    }

    pub(crate) fn centre(self) -> (f64, f64) {
        self.at(0.5, 0.5)
    }

    /// Smaller on every side, but never by more than half in all.
    pub(crate) fn inset(self, x: f64, y: f64) -> Self {
        let (x, y) = (x.min(self.w / 4.0), y.min(self.h / 4.0));
        Self::new(self.x + x, self.y + y, self.w - 2.0 * x, self.h - 2.0 * y)
    }

    pub(crate) fn expand(self, by: f64) -> Self {
        self.inset(-by, -by)
    }

    /// A box of this size, or as much of it as fits, with the same centre.
    pub(crate) fn centred(self, w: f64, h: f64) -> Self {
        let (w, h) = (w.min(self.w), h.min(self.h));
        Self::new(self.x + (self.w - w) / 2.0, self.y + (self.h - h) / 2.0, w, h)
    }

    pub(crate) fn square(self, side: f64) -> Self {
        let side = side.min(self.min_side());
        self.centred(side, side)
    }

    /// The first `w` pixels, and the rest.
    pub(crate) fn split_left(self, w: f64) -> (Self, Self) {
        let w = w.clamp(0.0, self.w);
        (Self { w, ..self }, Self { x: self.x + w, w: self.w - w, ..self })
    }

    pub(crate) fn split_top(self, h: f64) -> (Self, Self) {
        let h = h.clamp(0.0, self.h);
        (Self { h, ..self }, Self { y: self.y + h, h: self.h - h, ..self })
    }

    /// As many rows of this height as fit, from the top. At most 80.
    pub(crate) fn rows(self, h: f64) -> impl Iterator<Item = Self> {
        let count = ((self.h / h + 0.01) as usize).min(80);
        (0..count).map(move |n| Self { y: self.y + n as f64 * h, h, ..self })
    }

    pub(crate) fn columns(self, count: usize) -> impl Iterator<Item = Self> {
        let w = self.w / count as f64;
        (0..count).map(move |n| Self { x: self.x + n as f64 * w, w, ..self })
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// Empty if they are disjoint.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    pub fn is_empty(self) -> bool {
        self.min_side() <= 0.0
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        let expanded = self.expand(0.01);
        (expanded.x <= other.x && other.right() <= expanded.right())
            && (expanded.y <= other.y && other.bottom() <= expanded.bottom())
    }
}
