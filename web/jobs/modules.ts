/** Work that needs no running machine. A worker fetches each module when it is first asked for. */
export const JOB_MODULES = {
  library: () => import("./library.ts"),
  listings: () => import("./listings.ts"),
  tapes: () => import("./tapes.ts"),
  media: () => import("./media.ts"),
  packing: () => import("./packing.ts"),
  snapshots: () => import("./snapshots.ts"),
  links: () => import("./share-link.ts"),
  backup: () => import("./backup.ts"),
  scan: () => import("./scan-reader.ts"),
  open: () => import("./open.ts"),
};

export type JobModuleName = keyof typeof JOB_MODULES;
export type JobModule<Name extends JobModuleName> = Awaited<ReturnType<(typeof JOB_MODULES)[Name]>>;
