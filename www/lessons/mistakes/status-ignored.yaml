title: A status patch that changes nothing
summary: Status has an endpoint of its own.
order: 200
topics: [Status, Custom resources]
text: |
  Where `status` is a subresource, the main endpoint answers 200 OK and throws the status away. Pass `--subresource=status`.
inputs:
  type: merge
  document: objects/widget.yaml
  patch: |
    status:
      ready: true
outcome: {ok: true, /result/status: null}
question:
  ask: What happens to the status?
  choices:
  - It is stored
  - It is dropped, with 200 OK
  - The patch is refused
  answer: It is dropped, with 200 OK
  reveal: kubectl prints `patched (no change)`, and gives no warning.
task:
  ask: Send it to the status endpoint.
  goals:
    "`status.ready` is true": {/result/status/ready: true}
  solution:
    subresource: status
