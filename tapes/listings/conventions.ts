/** The ways in which people's tools write a listing. */
export const CONVENTIONS = ["plain", "zmakebas", "bas2tap", "basin", "petcat", "prg-studio", "owlet"] as const;

export type Convention = (typeof CONVENTIONS)[number];
