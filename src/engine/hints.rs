//! Hints that make memory quicker to read, and change nothing else. Needs only `std`.
#![allow(unused_variables, dead_code, reason = "some platforms take no hints")]

pub const CACHE_LINE: usize = 64;
pub const SMALLEST_PAGE: usize = 4096;
pub const HUGE_PAGE: usize = 2 << 20;

/// Starts to load `bytes` from `start` on, which may be any address.
#[inline]
pub fn prefetch<T>(start: *const T, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..bytes.div_ceil(CACHE_LINE) {
        let address = start.wrapping_byte_add(line * CACHE_LINE).cast();
        // SAFETY: every x86-64 has the instruction, and it never faults.
        unsafe { std::arch::x86_64::_mm_prefetch(address, std::arch::x86_64::_MM_HINT_T0) };
    }
    #[cfg(target_arch = "aarch64")]
    for line in 0..bytes.div_ceil(CACHE_LINE) {
        let address = start.wrapping_byte_add(line * CACHE_LINE);
        // SAFETY: every 64-bit Arm has the instruction, and it never faults.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
        };
    }
}

/// For memory that has not been touched yet. A kernel without huge pages refuses.
pub fn ask_for_huge_pages<T>(memory: impl AsRef<[T]>) {
    let memory = memory.as_ref();
    #[cfg(target_os = "linux")]
    if size_of_val(memory) >= HUGE_PAGE {
        const MADV_HUGEPAGE: i32 = 14;
        extern "C" {
            fn madvise(address: *mut std::ffi::c_void, length: usize, advice: i32) -> i32;
        }
        let skipped = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let first_page = memory.as_ptr().cast_mut().wrapping_byte_add(skipped);
        // SAFETY: this advice leaves the contents of any memory as they are.
        unsafe { madvise(first_page.cast(), size_of_val(memory) - skipped, MADV_HUGEPAGE) };
    }
}
