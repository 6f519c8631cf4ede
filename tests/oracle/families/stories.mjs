// What the generated stories of admission and of API versions share. A story is a list of shell statements.

/** A kubectl command that reads the manifests from a here-document. */
export const withManifests = (words, ...manifests) =>
  `kubectl ${words} -f - <<'END'\n${manifests.map((manifest) => JSON.stringify(manifest)).join("\n---\n")}\nEND`;

export const manifest = (apiVersion, kind, name, rest = {}) => ({
  apiVersion,
  kind,
  ...rest,
  metadata: { name, ...rest.metadata },
});

/** A value as one word of bash. */
export const quoted = (value) => `'${JSON.stringify(value)}'`;
