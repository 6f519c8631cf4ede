title: Three things a merge patch cannot do
summary: Store a null, edit one list item, or notice a typo.
order: 30
topics: [Merge patch, Lists]
text: |
  A merge patch is short because it says little. It cannot store `null`, since `null` means remove. It cannot reach into a list. And it cannot tell a misspelled key from a new one.

  This patch tries all three.
inputs:
  type: merge
  document: |
    {
      "title": "Notes",
      "reviewer": "Alice",
      "tags": ["draft", "internal"]
    }
  patch: |
    {
      "titel": "Release notes",
      "reviewer": null,
      "tags": ["urgent"]
    }
outcome:
  result: {$exactly: {title: Notes, titel: Release notes, tags: [urgent]}}
question:
  ask: What is `tags` afterwards?
  choices: ['`["draft", "internal", "urgent"]`', '`["urgent", "internal"]`', '`["urgent"]`']
  answer: '`["urgent"]`'
  reveal: A list is replaced whole. Also, `reviewer` is gone rather than null, and `titel` now sits beside `title` with no error.
variants:
- label: Make the typo in a JSON Patch
  inputs:
    type: json
    patch: |
      [{"op": "replace", "path": "/titel", "value": "Release notes"}]
  says: By the RFC, `replace` needs its target to exist, so the typo is an error.
  outcome: {ok: false}
task:
  ask: Switch to a JSON Patch. Store a real `null` in `reviewer`, and append `urgent` to the tags.
  goals:
    "`reviewer` is there, and null": {result: {$has: reviewer, reviewer: null}}
    All three tags are there: {/result/tags: [draft, internal, urgent]}
  solution:
    type: json
    patch: |
      [
        {"op": "replace", "path": "/reviewer", "value": null},
        {"op": "add", "path": "/tags/-", "value": "urgent"}
      ]
