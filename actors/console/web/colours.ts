// No red or green, which would seem to say how a node is.
const HUES = [210, 38, 275, 178, 320, 240, 55, 195];

/** The style of what belongs to the node at that place in the list. */
export function colourOf(place: number): Record<string, string> {
  return place < 0 ? {} : {'--node': `hsl(${HUES[place % HUES.length]} 70% 50%)`};
}
