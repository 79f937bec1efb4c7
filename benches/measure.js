// What the benchmarks share.

/** Runs in a page before it loads, and notes when each tile is first drawn. */
export function noteArrivals() {
  const [seen, { drawImage }] = [new WeakSet(), CanvasRenderingContext2D.prototype];
  window.arrivals = [];
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
    if (!seen.has(image)) window.arrivals.push(performance.now());
    seen.add(image);
    drawImage.call(this, image, ...rest);
  };
}

export async function inTurn(items, measure) {
  const results = [];
  for (const item of items) results.push(await measure(item));
  return results;
}

export function report(what, values, unit, target) {
  const sorted = values.toSorted((a, b) => a - b);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map(Math.round);
  const isMet = target === undefined || worst <= target;
  const verdict = target === undefined ? "" : `; target ${target}, ${isMet ? "met" : "MISSED"}`;
  console.log(`${what}: ${values.length > 1 ? `median ${median}, worst ` : ""}${worst} ${unit}${verdict}`);
  if (!isMet) process.exitCode = 1;
}
