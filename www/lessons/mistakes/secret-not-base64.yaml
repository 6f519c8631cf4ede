title: Plain text in a Secret's data
summary: data takes base64, and stringData takes text.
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
task:
  ask: Store `new-user`.
  goals:
    "`user` decodes to `new-user`": {/result/data/user: bmV3LXVzZXI=}
  solution:
    patch: |
      stringData:
        user: new-user
