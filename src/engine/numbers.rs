//! Quick arithmetic for the searches. It uses no fused multiply-add and no platform `exp`, so that
//! every CPU gets the same bits.

/// Through `i64`, which x86-64 converts in one instruction.
pub fn as_float(visits: u64) -> f32 {
    visits as i64 as f32
}

/// Within 0.09 of the logarithm of a positive number: its bits, read as a whole number.
pub fn rough_log2(x: f32) -> f32 {
    (x.to_bits() as i32 - 1f32.to_bits() as i32) as f32 / (1 << 23) as f32
}

/// The inverse of `rough_log2`, for powers from -100 to 100. It stays the same beyond those.
pub fn rough_exp2(power: f32) -> f32 {
    let bits = (power.clamp(-100.0, 100.0) * (1 << 23) as f32) as i32 + 1f32.to_bits() as i32;
    f32::from_bits(bits as u32)
}

/// Within 4% of one over the square root of a positive number. Halving the bits halves the
/// logarithm, and the constant puts back the exponent's bias and centres the error.
pub fn rough_inverse_sqrt(x: f32) -> f32 {
    f32::from_bits(0x5f37_0000 - (x.to_bits() >> 1))
}

/// Within 5% of `e^x` for `x` from -5 to 0, and falling smoothly to nothing below. NaN gives
/// nothing too.
pub fn exp(x: f32) -> f32 {
    let base = 1.0 + x * (1.0 / 256.0);
    // The floor keeps the result clear of subnormal numbers, which are slow.
    let base = if base > 0.9 { base } else { 0.9 };
    (0..8).fold(base, |power, _| power * power)
}
