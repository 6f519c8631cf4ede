#!/usr/bin/env node
// Writes seeded random scenarios of admission, API versions and creation, for scenarios.mjs to record.
import { ADMISSION_STORIES } from "./families/admission.mjs";
import { creation } from "./families/creations.mjs";
import { withManifests } from "./families/stories.mjs";
import { VERSION_STORIES } from "./families/versions.mjs";
import { exitWithUsage } from "./lib.mjs";
import { seedWith, shuffled, times } from "./random.mjs";

const [seed] = process.argv.slice(2);
if (!seed) exitWithUsage("stories.mjs SEED > NAME.sh");
const CREATIONS = 150;

function print(name, statements) {
  console.log(`## ${name}\n${statements.join("\n")}\n`);
}

/** Stories share a cluster, since one is slow to start. */
const told = (stories) => shuffled(stories).flatMap((story, index) => story(`story${index}`));

seedWith(Number(seed));
for (const round of [1, 2, 3]) print(`admission-${round}`, told(ADMISSION_STORIES));
print("versions", told([...VERSION_STORIES, ...VERSION_STORIES, ...VERSION_STORIES]));
print(
  "creations",
  times(CREATIONS, () => withManifests("create --dry-run=server", creation())),
);
