//! The standard allocator grows WebAssembly's memory by 64 kB at a time, and each growth can cost the host a garbage
//! collection. Growing by a share of the whole keeps the time in step with the input.

// An allocator cannot be declared without it.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;

const PAGE_BYTES: usize = 65_536;
/// Each growth is followed by one of a quarter of the memory.
const SHARE: usize = 4;

struct GrowingAhead;

#[global_allocator]
static HEAP: GrowingAhead = GrowingAhead;

// SAFETY: every call is passed on to `System` as it is.
unsafe impl GlobalAlloc for GrowingAhead {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let pages = memory_size(0);
        let block = unsafe { System.alloc(layout) };
        if memory_size(0) > pages {
            grow_by(pages / SHARE);
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { System.realloc(block, layout, size) }
    }
}

/// A block that is freed stays in the heap.
#[cold]
fn grow_by(pages: usize) {
    let Ok(layout) = Layout::array::<u8>(pages.max(1) * PAGE_BYTES) else { return };
    // SAFETY: the layout is not empty, and the block is freed with it and never used.
    unsafe {
        let block = std::hint::black_box(System.alloc(layout));
        if !block.is_null() {
            System.dealloc(block, layout);
        }
    }
}
