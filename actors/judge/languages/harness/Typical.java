/** Compiled once, so that the archive has the classes of javac that usual solutions need. */
class Typical {
  record Edge(int to, long cost) {}

  public List<Integer> solve(TreeNode root, int[][] grid, String text) {
    Map<Integer, List<Edge>> edges = new HashMap<>();
    PriorityQueue<int[]> queue = new PriorityQueue<>((a, b) -> a[0] - b[0]);
    for (int[] row : grid) {
      edges.computeIfAbsent(row[0], key -> new ArrayList<>()).add(new Edge(row[1], 1L << 40));
      queue.add(new int[] {row[0], root == null ? 0 : root.val});
    }
    var out = new StringBuilder();
    for (int index = 0; index < text.length(); index++) {
      switch (text.charAt(index)) {
        case 'a' -> out.append(index + "," + Math.max(1.5, index));
        default -> out.setLength(0);
      }
    }
    try {
      while (!queue.isEmpty() && queue.poll()[1] > 0) continue;
    } catch (RuntimeException error) {
      throw new IllegalStateException(error);
    }
    return edges.keySet().stream().map(Math::abs).collect(Collectors.toList());
  }
}
