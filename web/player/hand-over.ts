// The page asks nothing of other sites, so an element that opens it in a new tab gives it the files.
export const READY_FOR_FILES = "typein: ready for files";
