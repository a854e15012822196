// Marks words in the steps without changing their elements.

const MAX_MARKS = 2000;

/** Marks this many pixels apart, or fewer, belong to one passage. */
const PASSAGE_HEIGHT = 50;

/**
 * Replaces all marks.
 * @param {Element} root
 * @param {string[]} words
 */
export function mark(root, words) {
  CSS.highlights.set("found", new Highlight(...occurrences(root, words)));
}

/**
 * The visible occurrence that has most of the other words near it.
 * @param {Element} root
 * @param {string[]} words
 */
export function bestOccurrence(root, words) {
  const found = occurrences(root, words)
    .filter((range) => range.startContainer.parentElement?.checkVisibility())
    .map((range) => ({ range, top: range.getBoundingClientRect().top, word: range.toString().toLowerCase() }));
  const scores = found.map(
    ({ top }) => new Set(found.filter((other) => Math.abs(other.top - top) <= PASSAGE_HEIGHT).map(({ word }) => word)).size,
  );
  return found[scores.indexOf(Math.max(...scores))]?.range;
}

/**
 * @param {Element} root
 * @param {string[]} words
 */
function occurrences(root, words) {
  const literals = words.filter(Boolean).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(literals.sort((one, other) => other.length - one.length).join("|"), "giu");
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const ranges = [];
  while (literals.length && ranges.length < MAX_MARKS && texts.nextNode()) {
    for (const match of [...(texts.currentNode.nodeValue ?? "").matchAll(pattern)].slice(0, MAX_MARKS)) {
      const range = new Range();
      range.setStart(texts.currentNode, match.index);
      range.setEnd(texts.currentNode, match.index + match[0].length);
      ranges.push(range);
    }
  }
  return ranges;
}
