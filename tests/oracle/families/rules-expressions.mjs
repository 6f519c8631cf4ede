// CEL's functions, patterns and formats, many to a case: the server lists every fault, so one answer covers them all.
const text = { type: "string", maxLength: 300 };
const object = (properties, more) => ({ type: "object", properties, ...more });
const list = (items, more) => ({ type: "array", items, maxItems: 40, ...more });
const rules = (...all) => ({ "x-kubernetes-validations": all });

/** A case whose patch gives `spec` to an object that has `stored`. */
function edit(kind, schema, spec, { stored = {}, subresources } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const version = { name: "v1", served: true, storage: true, subresources };
  return {
    type: "merge",
    schema: {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `${plural}.expressions.example.com` },
      spec: {
        group: "expressions.example.com",
        scope: "Namespaced",
        names: { kind, plural },
        versions: [{ ...version, schema: { openAPIV3Schema: object({ spec: schema }) } }],
      },
    },
    object: { apiVersion: "expressions.example.com/v1", kind, metadata: { name: "web" }, spec: stored },
    patch: { spec },
  };
}

const FIELDS = {
  word: text,
  count: { type: "integer" },
  ratio: { type: "number" },
  port: { "x-kubernetes-int-or-string": true },
  wait: { ...text, format: "duration" },
  at: { ...text, format: "date-time" },
  day: { ...text, format: "date" },
  blob: { ...text, format: "byte" },
  numbers: list({ type: "integer" }),
  tags: list(text, { "x-kubernetes-list-type": "set" }),
  labels: { type: "object", additionalProperties: text, maxProperties: 9 },
  absent: text,
  empty: { ...text, nullable: true },
  "a.b/c-d": text,
  if: text,
};
const VALUES = {
  word: "Héllo, World",
  count: 7,
  ratio: 2,
  port: "50%",
  wait: "2d",
  at: "2025-03-01T01:30:00.5+02:00",
  day: "2024-02-29",
  blob: "YWI=",
  numbers: [3, 1, 2, 1],
  tags: ["b", "a"],
  labels: { b: "2", a: "1" },
  "a.b/c-d": "x",
  if: "y",
};

/** Each line becomes the rule `!(line)`, so that a true line and a failing one both show in the answer. */
const EXPRESSIONS = {
  Core: String.raw`
    self.count / 2 == 3 && self.count % 2 == 1 && -self.count < 0
    self.ratio / 4.0 == 0.5 && self.count < 7.5 && type(self.ratio) == double
    type(self.port) == string ? self.port.endsWith('%') : self.port > 0
    has(self.word) && !has(self.absent) && !has(self.empty) && has(self.labels.a)
    self.a__dot__b__slash__c__dash__d == 'x' && self.__if__ == 'y'
    self.?absent.orValue('none') == 'none' && self.labels[?'a'].hasValue() && self.?word.optMap(w, size(w)).value() == 12
    self.tags == ['a', 'b'] && self.tags + ['a', 'c'] == ['c', 'a', 'b'] && 'a' in self.tags && self.tags[0] == 'b'
    self.numbers == [1, 1, 2, 3]
    self.labels.all(k, v, size(k) == size(v)) && self.numbers.exists(i, n, i == 2 && n == 2)
    self.numbers.transformList(i, n, n > 1, i * n) == [0, 4] && self.numbers.exists_one(n, n == 3)
    self.blob == b'ab' && int('12') == 12 && string(1.5) == '1.5' && double(self.count) == 7.0
    self.absent == 'a' || true
    self.absent == 'a'
    self.labels['c'] == ''
    self.numbers[9] == 1
    1 / (self.count - 7) == 1
    self.count * 9223372036854775807 > 0
    int(self.word) > 0`,
  Text: String.raw`
    size(self.word) == 12 && self.word.charAt(1) == 'é' && self.word.indexOf('o') == 4 && self.word.lastIndexOf('o') == 8
    self.word.lowerAscii() == 'héllo, world' && self.word.substring(7).upperAscii() == 'WORLD' && ' a '.trim() == 'a'
    self.word.split(', ') == ['Héllo', 'World'] && self.tags.join('-') == 'b-a' && self.word.replace('l', '_', 2) == 'Hé__o, World'
    '%s has %d'.format([self.word, self.count]) == 'Héllo, World has 7' && strings.quote('a') == '"a"'
    self.word.find('[A-Z]o.') == 'Wor' && self.word.findAll('l+') == ['ll', 'l'] && self.word.findAll('l', 1) == ['l']
    self.word.matches(r'^\w+,')
    !format.dns1123Label().validate('a-b').hasValue() && format.dns1035Label().validate('1a').hasValue()
    format.named('qualifiedName').value().validate('a/b/c').hasValue() && !format.named('none').hasValue()
    !format.dns1123SubdomainPrefix().validate('a.b-').hasValue() && format.uuid().validate('a').hasValue()`,
  List: String.raw`
    self.numbers.sum() == 7 && self.numbers.min() == 1 && self.numbers.max() == 3 && !self.numbers.isSorted()
    self.numbers.indexOf(1) == 1 && self.numbers.lastIndexOf(1) == 3 && self.tags.indexOf('z') == -1
    sets.contains(self.numbers, [1, 2]) && sets.equivalent(self.numbers, [1, 2, 3]) && !sets.intersects(self.tags, ['z'])
    self.numbers.filter(n, n > 5).sum() == 0 && self.numbers.map(n, n > 1, n * 2) == [6, 4]
    self.numbers.filter(n, n > 5).min() == 0`,
  Time: String.raw`
    self.wait == duration('48h') && self.wait.getHours() == 48 && duration('1.5m') + duration('30s') == duration('2m')
    self.at < timestamp('2025-03-01T00:00:00Z') && self.at - self.day > duration('8760h')
    timestamp('2025-03-01T01:30:00Z').getMonth() == 2 && timestamp('2025-03-01T01:30:00Z').getDayOfWeek() == 6
    self.day + duration('24h') == timestamp('2024-03-01T00:00:00Z') && string(duration('90s')) == '90s'
    duration(self.word) > duration('0s')
    timestamp(self.word) > self.at`,
  Amount: String.raw`
    quantity('1Gi') == quantity('1024Mi') && quantity('1G').isLessThan(quantity('1Gi')) && !isQuantity('1GB')
    quantity('500m').add(1).sub(quantity('250m')).asApproximateFloat() == 1.25 && sign(quantity('-1')) == -1
    quantity('1.5k').isInteger() && quantity('2Ki').asInteger() == 2048
    quantity('1000m').isInteger()
    quantity('1.5Gi').isInteger()
    quantity(self.word).isInteger()
    semver('1.2.3').minor() == 2 && semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10')) && !isSemver('v1.0')
    isSemver('v01.2', true) && semver('1.0.0+a').compareTo(semver('1.0.0')) == 0 && !isSemver('1.0.0-01')`,
  Network: String.raw`
    url('https://a@[::1]:80/a b?k=1&k=%32#f').getHost() == '[::1]:80' && url('https://[::1]:80/').getHostname() == '::1'
    url('https://example.com/a b?k=1&k=%32').getQuery()['k'] == ['1', '2'] && url('/a b').getEscapedPath() == '/a%20b'
    isURL('/a') && isURL('mailto:a') && !isURL('a/b') && !isURL('http://a b') && !isURL('http://a:b')
    url(self.word).getPort() == ''
    isIP('::1') && !isIP('01.2.3.4') && !isIP('::ffff:1.2.3.4') && ip('::1').family() == 6 && ip('127.0.0.2').isLoopback()
    ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && ip('10.0.0.1').isGlobalUnicast()
    cidr('10.0.0.0/8').containsIP('10.1.0.0') && !cidr('10.0.0.0/8').containsCIDR('10.0.0.0/7') && isCIDR('10.0.0.1/8')
    string(cidr('10.0.0.1/8').masked()) == '10.0.0.0/8' && cidr('::1/64').prefixLength() == 64 && !isCIDR('10.0.0.1')
    ip(self.word).family() == 4`,
};
const negated = (lines) => lines.split("\n").flatMap((line) => (line ? [{ rule: `!(${line.trim()})` }] : []));

const UUID = "123e4567-e89b-42d3-a456-426614174000";
const FORMATS = {
  bsonobjectid: ["507f1f77bcf86cd799439011", "507f"],
  uri: ["https://example.com/a", "/a", "a", "", "http://a b", "git@example.com:a", "a:b", "/%zz"],
  email: ["a@example.com", "A B <a@b>", "a", "a@", "a b@c", "a..b@c", "a@b@c"],
  hostname: ["a", "a-b", "ab-c", "a.b", "ab-c.de", "10.0.0.1", "a_b.com", "-a.com", "a.com.", "例子.com", ""],
  ipv4: ["10.0.0.1", "010.0.0.1", "::1", "::ffff:1.2.3.4"],
  ipv6: ["::1", "10.0.0.1", "fe80::1%eth0"],
  mac: ["00:00:5e:00:53:01", "0000.5e00.5301", "00-00-5e-00-53", "00005e005301"],
  uuid: [UUID, UUID.replaceAll("-", "").toUpperCase(), `${UUID}0`],
  uuid3: [UUID],
  uuid4: [UUID, UUID.replace("a456", "c456")],
  isbn: ["0321751043", "978-0321751041", "0321751044", "080442957X"],
  creditcard: ["4111 1111 1111 1111", "4111111111111112", "1111111111111117"],
  ssn: ["123-45-6789", "123 45 6789", "123456789"],
  hexcolor: ["#fff", "A0A0A0", "#ffff"],
  rgbcolor: ["rgb(0, 10,255)", "rgb(256,0,0)", "rgb(01,0,0)"],
  byte: ["YQ==", "YQ", "", "a-b_"],
  date: ["2024-02-29", "2025-02-29", "2025-1-1"],
  duration: ["1h30m", "3 days", "1d", "5", "0", "soon", "1y", "in 5 minutes"],
  "date-time": ["2025-01-01t00:00:00z", "2025-01-01T24:00:00Z", "2025-01-01T00:00:00", "2025-01-01T00:00:00.1+01:00"],
  "k8s-short-name": ["a-b", "a.b"],
  "k8s-long-name": ["a.b", "A"],
};
const PATTERNS = String.raw`^[\w-.]+$ ^[a-c&&b~]+$ ^[[:alpha:][]+$ ^[]a]$ ^a{,2}$ ^\<a\>$ ^[+--]$ (?i)^A\z ^[\p{L}\p{N}_]+$ ^\PL$ ^[^\d\s-]{2,3}$ ^\x41|\/`;
const TEXTS = ["a", "a-b.c", "&", "[a", "]", "a{,2}", "<a>", ",", "A", "a1", "ab", "x/y"];
const keyed = (values, make) => Object.fromEntries(values.map((value, index) => make(value, `p${index}`)));

const limits = { type: "object", maxProperties: 9, additionalProperties: { type: "integer" } };
const REPORTS = object(
  { limits, inner: object({ "a.b": text }), word: text },
  rules(
    { rule: "!has(self.word)", fieldPath: ".limits['a.b']", reason: "FieldValueDuplicate" },
    { rule: "!has(self.word)", fieldPath: ".inner['a.b']", reason: "FieldValueRequired", message: " needed " },
    { rule: "!has(self.word)", messageExpression: "self.inner.a__dot__b", message: "the expression failed" },
    { rule: "!has(self.word)", messageExpression: "' '" },
  ),
);
const SCALED = object({ size: { "x-kubernetes-int-or-string": true } });
const scale = { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" };
const embedded = {
  type: "object",
  "x-kubernetes-embedded-resource": true,
  "x-kubernetes-preserve-unknown-fields": true,
};
const address = object(
  { type: text, value: text },
  {
    oneOf: [
      { properties: { type: { not: { enum: ["IP"] } } } },
      { properties: { type: { enum: ["IP"] }, value: { anyOf: [{ format: "ipv4" }, { format: "ipv6" }] } } },
    ],
  },
);

export const EXPRESSION_CASES = [
  ...Object.entries(EXPRESSIONS).map(([name, lines]) =>
    edit(`${name}Rule`, object({ data: object(FIELDS, rules(...negated(lines))) }), { data: VALUES }),
  ),
  edit("Format", object(keyed(Object.keys(FORMATS), (format) => [format, list({ ...text, format })])), FORMATS),
  edit(
    "Pattern",
    object(keyed(PATTERNS.split(" "), (pattern, key) => [key, list({ ...text, pattern })])),
    keyed(PATTERNS.split(" "), (_, key) => [key, TEXTS]),
  ),
  edit("Report", REPORTS, { word: "a" }),
  ...[-1, 3e9, "a", 3].map((size) => edit("Scaled", SCALED, { size }, { subresources: { scale } })),
  edit("Holder", object({ all: list(embedded) }), {
    all: [{}, { apiVersion: "a/b/c", kind: "a b", metadata: { name: "a/b", labels: { "a b": "c" } } }],
  }),
  edit("Address", object({ all: list(address), id: { ...text, format: "uuid" } }), {
    all: [{ type: "IP", value: "a" }],
    id: 1,
  }),
  // An update that leaves a value as it is can still break a rule about the change.
  edit(
    "Counter",
    object({ turn: { type: "integer", ...rules({ rule: "self > oldSelf" }) }, word: text }),
    { word: "a" },
    { stored: { turn: 1 } },
  ),
];
