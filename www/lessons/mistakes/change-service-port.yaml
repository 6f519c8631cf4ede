title: Changing a Service's port adds a second one
summary: The number is what identifies the entry.
order: 60
topics: [Services, Strategic patch, Lists]
errors:
- "name: Duplicate value"
text: |
  The merge key of `ports` is `port`, so a new number is a new entry. The Service would have two ports called `https`, which the server refuses.
inputs:
  type: strategic
  document: objects/service.yaml
  patch: |
    spec:
      ports:
      - name: https
        port: 8443
        targetPort: 8443
outcome: {code: 422}
question:
  ask: The Service has `https` on port 443. What happens to it?
  choices:
  - It moves to 8443
  - It stays, and 8443 is added
  - The patch is refused
  answer: The patch is refused
  reveal: The new number adds an entry, and two ports may not share a name.
task:
  ask: Move the port from 443 to 8443.
  goals:
    The only port is `https`, on 8443: {/result/spec/ports: [{name: https, port: 8443}]}
  solution:
    type: json
    patch: |
      - op: replace
        path: /spec/ports/0/port
        value: 8443
