//! Code for the processor at hand, chosen at run time.

/// Declares a function that runs an `#[inline(always)]` body, compiled once for AVX2 processors
/// and once for any other. A test that calls the body itself gets the portable build.
macro_rules! dispatched {
    ($(#[$attribute:meta])* $visibility:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)? = $body:path;) => {
        $(#[$attribute])*
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+fma+lzcnt+popcnt"))]
        $visibility fn $name($($argument: $type),*) $(-> $result)? {
            $body($($argument),*)
        }
    };
}

pub(crate) use dispatched;
