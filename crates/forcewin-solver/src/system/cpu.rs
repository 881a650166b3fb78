//! The processor's fast instructions, chosen at run time.
//!
//! A plain build may not assume `popcnt`, BMI or AVX2. So the search is compiled once for each
//! [`Cpu`], and each of its functions wraps its body in [`Cpu::run`]. Only code that is inlined
//! into that body gains, which is why the helpers on the hot path are `#[inline(always)]`.
//!
//! A browser has one set of instructions, and every copy is a download. So there the larger helpers are
//! left to the compiler.

#![allow(unsafe_code)]

/// Whether `FORCEWIN_INSTRUCTIONS` names this set as the best to use, so that one machine can test
/// and measure what others run.
fn is_capped_at(name: &str) -> bool {
    std::env::var_os("FORCEWIN_INSTRUCTIONS").is_some_and(|cap| cap == name)
}

/// A set of instructions. A value of the type is the evidence that this machine has them.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `body` in a function of its own, compiled for these instructions.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
}

/// The instructions that every machine of the build's target has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// `popcnt`, BMI and AVX2, which x86-64 processors have had since about 2013.
#[derive(Clone, Copy)]
pub(crate) struct Modern(());

impl Modern {
    pub fn detect() -> Option<Self> {
        if is_capped_at("portable") {
            return None;
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
        {
            return Some(Self(()));
        }
        None
    }
}

impl Cpu for Modern {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2"))]
        unsafe fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: only `detect` makes a `Modern`, and it has found each of these features.
        unsafe { with_features(body) }
    }
}

/// Those of [`Modern`], and AVX-512 with its population count and VNNI: eight words at a time.
#[derive(Clone, Copy)]
pub(crate) struct Widest(());

impl Widest {
    pub fn detect() -> Option<Self> {
        Modern::detect().filter(|_| !is_capped_at("avx2"))?;
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq")
        {
            return Some(Self(()));
        }
        None
    }
}

impl Cpu for Widest {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[cfg_attr(
            target_arch = "x86_64",
            target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2"),
            target_feature(
                enable = "avx512f,avx512vl,avx512dq,avx512bw,avx512vnni,avx512vpopcntdq"
            )
        )]
        unsafe fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: only `detect` makes a `Widest`, and it has found each of these features.
        unsafe { with_features(body) }
    }
}

/// Starts to bring a value into the cache, where the processor has an instruction for that.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}
