//! The playground's wasm. Its exports are the library's; the page and its worker call them.

use kubedry as _;

fn main() {
    console_error_panic_hook::set_once();
}
