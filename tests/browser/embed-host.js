// A documentation page on an origin of its own, with <kube-dry> elements in it.
import { site } from "./harness.js";

export const hostPage = (body) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Host</title>
<link rel="icon" href="data:,">
<style>.night { color: oklch(0.9 0.02 250); background: #111 }</style>
<script src="${site.url}embed.js"></script>
<main><h1>Host</h1>${body}</main>`;

/** Scrolls to an element and waits until the playground has taken its text's place. */
export async function embedded(element) {
  await element.scrollIntoViewIfNeeded();
  const iframe = element.locator("iframe");
  await iframe.waitFor();
  return (await iframe.elementHandle()).contentFrame();
}

export const resultIn = (frame) => frame.getByRole("region", { name: "Result" });
