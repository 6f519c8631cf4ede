title: A JSON Patch is a list of steps
summary: Replace one value by its path, and append to a list.
order: 10
topics: [JSON Patch, Lists]
text: |
  A JSON Patch (RFC 6902) is a list of operations that run in order. Each has an `op` and a `path`, which walks the document one key or index at a time. Indexes start at 0.

  If one operation fails, the whole patch fails and nothing changes.
inputs:
  type: json
  document: |
    {
      "users": [
        {"name": "Alice", "email": "alice@example.org"},
        {"name": "Bob", "email": "bob@example.org"}
      ]
    }
  patch: |
    [
      {"op": "replace", "path": "/users/0/email", "value": "alice@example.com"},
      {"op": "add", "path": "/users/-", "value": {"name": "Carol"}}
    ]
outcome:
  /result/users: [{name: Alice, email: alice@example.com}, {name: Bob}, {name: Carol}]
question:
  ask: Where does Carol go?
  choices: [Before Alice, After Bob, In Bob's place]
  answer: After Bob
  reveal: "`-` stands for the place just past the last item, so `/users/-` appends. The first operation changes Alice's email and nothing else."
variants:
- label: Add at an index
  inputs:
    patch: |
      [{"op": "add", "path": "/users/1", "value": {"name": "Carol"}}]
  says: "`add` at an index inserts. Bob moves from index 1 to 2."
  outcome: {/result/users: [{name: Alice}, {name: Carol}, {name: Bob}]}
- label: Fail a test
  inputs:
    patch: |
      [
        {"op": "test", "path": "/users/0/name", "value": "Bob"},
        {"op": "remove", "path": "/users/0"}
      ]
  says: "`test` guards an index. The first user is not Bob, so nobody is removed."
  outcome: {ok: false}
task:
  ask: Write a patch that removes Alice and changes Bob's email to `bob@example.com`. Mind how the indexes move.
  goals:
    Only Bob is left: {/result/users: [{name: Bob}]}
    Bob has the new email: {/result/users: {$some: {name: Bob, email: bob@example.com}}}
  solution:
    patch: |
      [
        {"op": "remove", "path": "/users/0"},
        {"op": "replace", "path": "/users/0/email", "value": "bob@example.com"}
      ]
