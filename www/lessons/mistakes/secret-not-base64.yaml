title: Plain text in a Secret's data
summary: data takes base64, and stringData takes text.
order: 230
topics: [Secrets]
errors:
- illegal base64 data at input byte
text: |
  The server decodes every value under `data` as base64. Put plain text under `stringData`, and the server encodes it for you.
inputs:
  type: strategic
  document: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: login
    data:
      user: b2xkLXVzZXI=
  patch: |
    data:
      user: new-user
outcome: {code: 422}
question:
  ask: What does the Secret hold as `user` afterwards?
  choices:
  - The new text
  - The new text, encoded
  - The old value, since the patch is refused
  answer: The old value, since the patch is refused
  reveal: "`new-user` is no base64. A word that happens to be valid base64 would be stored as garbage."
task:
  ask: Store `new-user`.
  goals:
    "`user` decodes to `new-user`": {/result/data/user: bmV3LXVzZXI=}
  solution:
    patch: |
      stringData:
        user: new-user
