// Constants that scripts/lib/bundle.js defines.
declare const WASM_FILE: string;
declare const WORKER_FILE: string;
declare const WASM_PARTS: Record<string, string>;
declare const LIVE_STYLES: string;
