// Constants that scripts/lib/bundle.js defines.
declare const WASM_FILE: string;
declare const WORKER_FILE: string;
declare const LATER_WASM_FILE: string;
