export { kindOfAcornFile } from "../cassette/encodings/acorn.ts";
