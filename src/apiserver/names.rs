//! The uids and names that a cluster picks at random. Here each depends on nothing but its own object and that
//! object's predecessors, so that a link's commands can mention it.

use super::object::Identity;
use super::store::Store;
use crate::schema::kinds::Kind;
use std::sync::Arc;

/// The letters of generated names. They spell no words.
pub const LETTERS: &[u8; 27] = b"bcdfghjklmnpqrstvwxz2456789";
const SUFFIX_LENGTH: u32 = 5;
const SUFFIXES: u64 = (LETTERS.len() as u64).pow(SUFFIX_LENGTH);
/// It has no factor in common with the number of suffixes, so its multiples reach each of them once.
const STRIDE: u64 = 8_868_091;
/// With the suffix, a name fits a label's value.
const MAX_PREFIX_LENGTH: usize = 58;

/// The first is worked out from the name, and each later one from the one before.
pub fn fresh_uid(store: &Store, identity: &Identity) -> String {
    let mut uid = store.last_made_uid(identity).map_or_else(|| identity.address(), String::from);
    loop {
        uid = uid_from(&uid);
        if store.place_of_uid(&uid).is_none() {
            return uid;
        }
    }
}

pub(super) fn uid_from(seed: &str) -> String {
    const FNV_OFFSET: u128 = 0x6c62272e07bb014262b821756295c58d;
    const FNV_PRIME: u128 = 0x0000000001000000000000000000013b;
    let hash = seed.bytes().fold(FNV_OFFSET, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(FNV_PRIME));
    let hash = (hash ^ (hash >> 64)).wrapping_mul(FNV_OFFSET);
    let digits = |from_bit: u32, count: u32| (hash >> from_bit) & ((1 << (4 * count)) - 1);
    format!(
        "{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}",
        digits(96, 8),
        digits(80, 4),
        digits(64, 3),
        digits(48, 3),
        digits(0, 12)
    )
}

/// The name that `generateName` gives the next object with this prefix.
pub fn free_name(store: &Store, kind: &Arc<Kind>, namespace: &str, prefix: &str) -> String {
    generated_name(prefix, first_free_serial(store, kind, namespace, prefix))
}

/// Serials are used in order, and a name is never used twice, so the first free one can be found by halving.
pub fn first_free_serial(store: &Store, kind: &Arc<Kind>, namespace: &str, prefix: &str) -> u64 {
    let is_used = |serial| store.place(&Identity::new(kind, namespace, &generated_name(prefix, serial))).is_some();
    let mut low = 0;
    let mut free = 0;
    while is_used(free) {
        low = free + 1;
        free = 2 * free + 1;
    }
    while low < free {
        let middle = low + (free - low) / 2;
        if is_used(middle) {
            low = middle + 1;
        } else {
            free = middle;
        }
    }
    free
}

/// Different serials give different names.
pub fn generated_name(prefix: &str, serial: u64) -> String {
    let base = LETTERS.len() as u64;
    let number = (hash_of(prefix) % SUFFIXES + serial * STRIDE) % SUFFIXES;
    let suffix = (0..SUFFIX_LENGTH).map(|place| char::from(LETTERS[(number / base.pow(place) % base) as usize]));
    prefix.chars().take(MAX_PREFIX_LENGTH).chain(suffix).collect()
}

pub fn hash_of(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| mix(hash, byte.into()))
}

pub fn mix(hash: u64, other: u64) -> u64 {
    (hash.rotate_left(23) ^ other).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
