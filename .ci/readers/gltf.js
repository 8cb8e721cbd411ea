// Usage: node gltf.js FILE.glb. Fails on any error or warning of Khronos's validator.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(process.argv[2])), { maxIssues: 0 });
const faults = issues.messages.filter(message => message.severity < 2);
console.log(`${issues.numErrors} errors, ${issues.numWarnings} warnings`, ...faults.slice(0, 5));
process.exitCode = faults.length > 0 ? 1 : 0;
