/** Returns "1 node" or "2,000 nodes". */
export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Returns "Look at" for "look-at". */
export const titled = (name: string) =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

export const rounded = (number: number, digits = 3) => String(Number(number.toFixed(digits)));
