// scripts/web writes networks.js from the files in nets/. Each address there is a literal, because a bundler
// finds and copies only those.

/** The shipped networks, by the family of games that each one plays. */
export const networks: Record<string, URL>;
