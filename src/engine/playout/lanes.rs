//! What the kernel needs of an instruction set.

/// A vector of 16-bit lanes, each a game. Arithmetic wraps.
///
/// The provided methods read lanes as the bits of a `Grid`, and need only shifts and masks. An
/// instruction set with table look-ups overrides them.
pub trait Lanes: Copy {
    /// A truth value for each lane.
    type Mask: Copy;

    fn splat(value: u16) -> Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The bits that are not in `other`.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn shr(self, bits: i32) -> Self;
    fn mul_low(self, other: Self) -> Self;
    fn mul_high(self, other: Self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    /// Compares as signed numbers.
    fn exceeds(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.equals(Self::zero())
    }

    #[inline(always)]
    fn only_if(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::zero())
    }

    #[inline(always)]
    fn unless(self, mask: Self::Mask) -> Self {
        Self::select(mask, Self::zero(), self)
    }

    #[inline(always)]
    fn masked(self, bits: u16) -> Self {
        self.and(Self::splat(bits))
    }

    /// True where a grid holds no line.
    #[inline(always)]
    fn lacks_line(self) -> Self::Mask {
        let rows = line_starts(self, 1).masked(0o111);
        let rising = line_starts(self, 2).masked(0o004);
        rows.or(rising).or(line_starts(self, 3)).or(line_starts(self, 4)).is_zero()
    }

    /// True where a grid without a line still has none after adding `spot`.
    #[inline(always)]
    fn lacks_line_with(self, spot: Self) -> Self::Mask {
        self.or(spot).lacks_line()
    }

    /// Those of the `vacant` spots, none of them in this grid, that would complete a line with it.
    #[inline(always)]
    fn completions(self, vacant: Self) -> Self {
        let straight = lines_with_two(self, 1, 0o111).or(lines_with_two(self, 3, 0o007));
        straight.or(lines_with_two(self, 2, 0o004)).or(lines_with_two(self, 4, 0o001)).and(vacant)
    }

    /// True where there are no `completions`.
    #[inline(always)]
    fn lacks_completions(self, vacant: Self) -> Self::Mask {
        self.completions(vacant).is_zero()
    }

    /// The spot, as a single bit, that has `rank` others below it. Ignores bits above the ninth.
    #[inline(always)]
    fn nth_spot(self, rank: Self) -> Self {
        let row_sizes = self.sub(self.shr(1).masked(0o33)).sub(self.shr(2).masked(0o11));
        let (top, middle) = (row_sizes.masked(7), row_sizes.shr(3).masked(7));
        let (in_top, in_upper) = (top.exceeds(rank), top.add(middle).exceeds(rank));
        let rank = rank.sub(top.unless(in_top)).sub(middle.unless(in_upper));
        let passed = Self::splat(0o007).unless(in_top).or(Self::splat(0o070).unless(in_upper));
        let mut rest = self.without(passed);
        for skipped in 0..2 {
            let minus_one = Self::splat(u16::MAX).only_if(rank.exceeds(Self::splat(skipped)));
            rest = rest.and(rest.add(minus_one));
        }
        rest.and(Self::zero().sub(rest))
    }
}

/// The spots that begin a run of three, `step` apart.
#[inline(always)]
fn line_starts<V: Lanes>(grid: V, step: i32) -> V {
    grid.and(grid.shr(step)).and(grid.shr(2 * step))
}

/// Of the lines that run from `starts` by `step`, the spots of those with two or more in the grid.
#[inline(always)]
fn lines_with_two<V: Lanes>(grid: V, step: i32, starts: u16) -> V {
    let (second, third) = (grid.shr(step), grid.shr(2 * step));
    let majority = second.and(third).or(grid.and(second.or(third)));
    majority.masked(starts).mul_low(V::splat(1 | 1 << step | 1 << (2 * step)))
}
