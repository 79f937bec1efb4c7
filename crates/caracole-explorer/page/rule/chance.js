// Random choices, and the pieces to choose from.

/** Short leapers, whose patterns form close to the centre. */
export const LEAPERS = ["wazir", "ferz", "dabbaba", "knight", "alfil", "threeleaper", "camel", "zebra", "tripper"];

/**
 * @template T
 * @param {T[]} choices
 */
export function anyOf(choices) {
  return choices[Math.floor(Math.random() * choices.length)];
}
