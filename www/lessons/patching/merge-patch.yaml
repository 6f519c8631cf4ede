title: A merge patch looks like the document
summary: Name what changes, and send null to remove.
order: 20
topics: [Merge patch]
text: |
  A merge patch (RFC 7386) has the shape of the document, cut down to what should change. Maps are merged key by key, at every depth.

  A key that the patch leaves out stays as it is.
inputs:
  type: merge
  document: |
    {"a": "b", "c": {"d": "e", "f": "g"}}
  patch: |
    {"a": "z", "c": {"f": null}}
outcome:
  result: {$exactly: {a: z, c: {d: e}}}
question:
  ask: What is `c` afterwards?
  choices: ['`{"f": null}`', '`{"d": "e", "f": null}`', '`{"d": "e"}`']
  answer: '`{"d": "e"}`'
  reveal: "`null` means remove, so `f` goes. The patch does not mention `d`, so `d` stays."
variants:
- label: Send an empty map
  inputs:
    patch: |
      {"c": {}}
  says: An empty map mentions no key, so it changes nothing.
  outcome: {result: {$exactly: {a: b, c: {d: e, f: g}}}}
task:
  ask: Remove `a`, and add `h` with the value `i` inside `c`.
  goals:
    "`a` is gone": {ok: true, /result/a: null}
    "`c` has `d`, `f` and `h`": {/result/c: {d: e, f: g, h: i}}
  solution:
    patch: |
      {"a": null, "c": {"h": "i"}}
