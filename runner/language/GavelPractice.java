// A started javac compiles this before it is forked, so that it has loaded what ordinary programs need. It is never run.
import java.io.*;
import java.util.*;
import java.util.stream.*;

final class GavelPractice {
  enum Side { LEFT, RIGHT }

  static final class Item implements Comparable<Item> {
    final long weight;
    final String name;

    Item(long weight, String name) {
      this.weight = weight;
      this.name = name;
    }

    @Override
    public int compareTo(Item other) { return weight != other.weight ? Long.compare(weight, other.weight) : -1; }
  }

  static final int MOST = 1 << 10;
  static double[][] table = new double[MOST][2];

  public static void main(String[] arguments) throws IOException {
    List<Item> items = new ArrayList<>();
    Map<String, Integer> counts = new HashMap<>();
    try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) {
      StringTokenizer words = new StringTokenizer(in.readLine());
      while (words.hasMoreTokens()) items.add(new Item(Long.parseLong(words.nextToken()), words.nextToken()));
    } catch (NumberFormatException error) {
      throw new IllegalStateException("not a number: " + error);
    }
    for (Item item : items) counts.merge(item.name, 1, Integer::sum);
    items.sort(Comparator.comparingLong(item -> item.weight));
    Queue<int[]> queue = new PriorityQueue<>((one, other) -> one[0] - other[0]);
    queue.add(new int[] {new Scanner(System.in).nextInt(), 'a'});
    for (int row = 0; row < MOST && !queue.isEmpty(); row++) Arrays.fill(table[row], Math.max(row, 0.5));
    StringBuilder text = new StringBuilder(items.stream().map(item -> item.name).collect(Collectors.joining(" ")));
    switch (Side.values()[items.size() % 2]) {
      case LEFT: text.append((char) 10); break;
      default: System.out.printf("%d%n", counts.getOrDefault("", 0) + 1);
    }
    PrintWriter out = new PrintWriter(System.out);
    out.println(text);
    out.flush();
  }
}
