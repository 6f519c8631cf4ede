// Reads the struct types out of a Go program's run-time type data (64-bit ELF, layout of Go's internal/abi).
// OpenAPI does not tell which fields are pointers or `omitempty`, yet those decide what the API server stores.
import { readFileSync } from "node:fs";

const KIND = { map: 21, pointer: 22, slice: 23, struct: 25 };
const TYPE = {
  flags: 20,
  kind: 23,
  name: 40,
  element: 48,
  mapElement: 56,
  fields: 56,
  fieldCount: 64,
  packagePath: 80,
};
const FIELD_SIZE = 24;
const [FLAG_EXTRA_STAR, FLAG_NAMED] = [2, 4];
const [NAME_TAGGED, NAME_EMBEDDED] = [2, 8];

/** @typedef {{ name: string, pointer: boolean, omitEmpty: boolean, omitZero: boolean }} GoField */

/**
 * @param {Buffer} file
 * @returns {Map<string, { address: number, offset: number, size: number }>}
 */
function sectionsOf(file) {
  const word = (/** @type {number} */ at) => Number(file.readBigUInt64LE(at));
  const headers = Array.from({ length: file.readUInt16LE(60) }, (_, i) => word(40) + i * 64);
  const names = word(word(40) + file.readUInt16LE(62) * 64 + 24);
  return new Map(
    headers.map((at) => {
      const start = names + file.readUInt32LE(at);
      const name = file.toString("latin1", start, file.indexOf(0, start));
      return [name, { address: word(at + 16), offset: word(at + 24), size: word(at + 32) }];
    }),
  );
}

/**
 * The JSON fields of every named struct, in Go's order with inlined structs flattened, by "package/path.Name".
 * @param {string} program
 * @returns {Map<string, GoField[]>}
 */
export function goStructs(program) {
  const file = readFileSync(program);
  const sections = sectionsOf(file);
  const types = sections.get(".data.rel.ro");
  const links = sections.get(".data.rel.ro.typelink");
  if (!types || !links) throw new Error(`${program} is not a position-independent Go program`);
  const pointerAt = (/** @type {number} */ at) => Number(file.readBigUInt64LE(at)) - types.address + types.offset;
  const kindOf = (/** @type {number} */ type) => file.readUInt8(type + TYPE.kind) & 31;

  /** @type {(at: number) => { text: string, end: number }} */
  const textAt = (at) => {
    let length = 0;
    for (let shift = 0, byte = 128; byte & 128; shift += 7) length |= ((byte = file.readUInt8(at++)) & 127) << shift;
    return { text: file.toString("utf8", at, at + length), end: at + length };
  };
  const nameAt = (/** @type {number} */ at) => textAt(types.offset + file.readInt32LE(at) + 1).text;

  /** @type {(type: number) => { type: number, embedded: boolean, json: string[] | undefined }[]} */
  const membersOf = (type) =>
    Array.from({ length: file.readUInt32LE(type + TYPE.fieldCount) }, (_, i) => {
      const at = pointerAt(type + TYPE.fields) + i * FIELD_SIZE;
      const flags = file.readUInt8(pointerAt(at));
      const tag = flags & NAME_TAGGED ? textAt(textAt(pointerAt(at) + 1).end).text : "";
      return {
        type: pointerAt(at + 8),
        embedded: Boolean(flags & NAME_EMBEDDED),
        json: /json:"([^"]*)"/.exec(tag)?.[1]?.split(","),
      };
    });

  /** @type {(type: number) => GoField[]} */
  const fieldsOf = (type) =>
    membersOf(type).flatMap(({ type, embedded, json: [name, ...options] = [] }) => {
      if (!name) return embedded && kindOf(type) === KIND.struct ? fieldsOf(type) : [];
      return {
        name,
        pointer: kindOf(type) === KIND.pointer,
        omitEmpty: options.includes("omitempty"),
        omitZero: options.includes("omitzero"),
      };
    });

  const structs = new Map();
  const reached = new Set(
    Array.from({ length: links.size / 4 }, (_, i) => types.offset + file.readInt32LE(links.offset + i * 4)),
  );
  for (const type of reached) {
    const kind = kindOf(type);
    if (kind === KIND.pointer || kind === KIND.slice) reached.add(pointerAt(type + TYPE.element));
    if (kind === KIND.map) reached.add(pointerAt(type + TYPE.mapElement));
    const flags = file.readUInt8(type + TYPE.flags);
    if (kind !== KIND.struct || !(flags & FLAG_NAMED)) continue;
    for (const member of membersOf(type)) reached.add(member.type);
    const name = nameAt(type + TYPE.name).slice(flags & FLAG_EXTRA_STAR ? 1 : 0);
    structs.set(`${nameAt(type + TYPE.packagePath)}.${name.split(".").pop()}`, fieldsOf(type));
  }
  return structs;
}
