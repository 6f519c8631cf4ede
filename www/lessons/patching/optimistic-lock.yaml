title: A lost update, and the lock
summary: Two controllers add a finalizer. One vanishes without an error.
order: 100
topics: [resourceVersion, Conflicts, Finalizers, Controllers, Merge patch]
errors: [the object has been modified; please apply your changes to the latest version and try again]
text: |
  Controllers A and B read the same object, and each adds its finalizer. B writes first. Both send a merge patch, as controller-runtime's `MergeFrom` does, and a merge patch carries the whole list as its sender saw it.
inputs:
  view: writers
  type: merge
  document: objects/settings.yaml
  a: |
    metadata:
      finalizers:
      - example.com/backup
  b: |
    metadata:
      finalizers:
      - example.com/dns
outcome: {verdict: Lost, codes: [200, 200]}
question:
  ask: What happens when A writes?
  choices: [Both finalizers are stored, A gets a 409, A gets a 200 and B's finalizer is lost]
  answer: A gets a 200 and B's finalizer is lost
  reveal: A patch has no lock unless it carries a `resourceVersion`. A's list replaces B's, and nobody is told.
variants:
- label: Add the lock
  inputs: {lock: "1"}
  says: A's patch carries the version that it read, so it gets a 409. Nothing is lost, but A's edit is not stored.
  outcome: {verdict: Refused, codes: [200, 409]}
- label: Use strategic patches
  inputs: {type: strategic}
  says: A strategic patch sends only the new entry. Custom resources do not accept this type.
  outcome: {verdict: BothKept, codes: [200, 200]}
task:
  ask: Stay with merge patches, and get both finalizers stored, as a careful controller does.
  goals:
    Both send merge patches: {type: merge}
    A is told that its copy is stale: {codes: {$some: 409}}
    Both finalizers are stored: {verdict: BothKept}
  solution: {lock: "1", retry: "1"}
