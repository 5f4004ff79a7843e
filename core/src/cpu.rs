//! Code for the processor at hand, chosen at run time.

/// Declares a function that runs an `#[inline(always)]` body, compiled once for AVX2 processors
/// and once for any other. A test that calls the body itself gets the portable build.
///
/// On WebAssembly the search can pause, which slows all code in its own functions. Their large parts are therefore not
/// forced inline there.
#[macro_export]
macro_rules! dispatched {
    (
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident $(<$generic:ident: $bound:ident>)? ($($argument:ident: $type:ty),* $(,)?)
        $(-> $result:ty)? = $body:path;
    ) => {
        $(#[$attribute])*
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+fma+lzcnt+popcnt"))]
        $visibility fn $name $(<$generic: $bound>)? ($($argument: $type),*) $(-> $result)? {
            $body($($argument),*)
        }
    };
}

pub(crate) use dispatched;

/// Begins to fetch a value into the cache. Only a hint: elsewhere than on x86-64 it does nothing.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "a table probe otherwise waits for main memory")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}

/// The high word of the product: a hash scaled to an index below `count`.
#[inline(always)]
pub(crate) fn scale(hash: u64, count: usize) -> usize {
    match u32::try_from(count) {
        // On such a processor a 128-bit product is a library call.
        Ok(count) if usize::BITS == 32 => scale_by_halves(hash, count),
        _ => ((u128::from(hash) * count as u128) >> 64) as usize,
    }
}

#[inline(always)]
fn scale_by_halves(hash: u64, count: u32) -> usize {
    let (high, low) = ((hash >> 32) * u64::from(count), u64::from(hash as u32) * u64::from(count));
    ((high + (low >> 32)) >> 32) as usize
}

/// Asks for huge pages behind memory that has not been touched yet. Only a hint: elsewhere than on
/// Linux it does nothing.
pub(crate) fn prefer_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skipped) {
            #[allow(unsafe_code, reason = "with small pages nearly every table probe also misses the TLB")]
            // SAFETY: the range lies within `memory`, and this advice does not change its contents.
            unsafe {
                libc::madvise(start.wrapping_add(skipped).cast(), length - length % HUGE_PAGE, libc::MADV_HUGEPAGE);
            }
        }
    }
    let _ = memory;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_by_halves_is_exact() {
        let mut random = fastrand::Rng::with_seed(1);
        let cases = std::iter::repeat_with(|| (random.u64(..), random.u32(..))).take(1000);
        for (hash, count) in cases.chain([(u64::MAX, u32::MAX)]) {
            assert_eq!(scale_by_halves(hash, count) as u128, (u128::from(hash) * u128::from(count)) >> 64);
        }
    }
}
