// Reads and writes the page's text boxes, as a user does with the clipboard.

export const textbox = (page, name) => page.getByRole("textbox", { name, exact: true });

const isEditor = (box) => box.evaluate((element) => element.classList.contains("cm-content"));

/** Sends a clipboard event to the whole text. CodeMirror draws only the lines in view, so its DOM is not its text. */
async function onWholeText(box, type, text) {
  await box.press("ControlOrMeta+a");
  return box.evaluate(
    (element, [type, text]) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true }));
      return type === "copy" ? clipboardData.getData("text/plain") : undefined;
    },
    [type, text],
  );
}

/** Pastes `text` over the content of the text box called `name`. */
export async function setText(page, name, text) {
  const box = textbox(page, name);
  if (!(await isEditor(box))) return box.fill(text);
  await onWholeText(box, "paste", text);
  if (text === "") await box.press("Delete");
}

export async function textOf(page, name) {
  const box = textbox(page, name);
  return (await isEditor(box)) ? onWholeText(box, "copy", "") : box.inputValue();
}
