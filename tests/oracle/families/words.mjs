// Names and objects that several families use.
export const WORDS = ["ash", "birch", "cedar", "elm", "fir", "oak", "pine", "yew"];

export const widget = (spec) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "demo" }, spec });
