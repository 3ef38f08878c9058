/** The style of what belongs to the node at that place in the list. */
export function colourOf(place: number): Record<string, string> {
  return place < 0 ? {} : {'--node': `hsl(${(200 + place * 137) % 360} 55% 48%)`};
}
