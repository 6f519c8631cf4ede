// Prints the browser that the tests will use, or fails.
import { findBrowser } from "./lib/browser.js";
import { main } from "./lib/process.js";

await main(() => console.log(findBrowser()));
