title: A status patch that changes nothing
summary: Status has an endpoint of its own.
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
task:
  ask: Send it to the status endpoint.
  goals:
    "`status.ready` is true": {/result/status/ready: true}
  solution:
    subresource: status
