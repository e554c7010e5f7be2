// The JDK compiles and runs this once, to list the classes that javac and ordinary programs load. They make the archive.
import java.io.*;
import java.math.*;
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

  static InputStream input(String text) { return new ByteArrayInputStream(text.getBytes()); }

  public static void main(String[] arguments) throws IOException {
    Scanner scanner = new Scanner(input("1 2 0.5 word\nline\n"));
    double sum = scanner.nextInt() + scanner.nextLong() + scanner.nextDouble();
    while (scanner.hasNext()) sum += scanner.next().length() + scanner.nextLine().split("\\s+").length;

    List<Item> items = new ArrayList<>();
    try (BufferedReader in = new BufferedReader(new InputStreamReader(input("2 b 1 a\n")))) {
      StringTokenizer words = new StringTokenizer(in.readLine());
      while (words.hasMoreTokens()) items.add(new Item(Long.parseLong(words.nextToken()), words.nextToken()));
    } catch (NumberFormatException error) {
      throw new IllegalStateException("not a number: " + error);
    }
    Map<String, Integer> counts = new TreeMap<>();
    for (Item item : items) counts.merge(item.name, 1, Integer::sum);
    items.sort(Comparator.comparingLong(item -> item.weight));
    Queue<int[]> queue = new PriorityQueue<>((one, other) -> one[0] - other[0]);
    queue.add(Arrays.stream("3 4".split(" ")).mapToInt(Integer::parseInt).toArray());
    for (int row = 0; row < MOST && !queue.isEmpty(); row++) Arrays.fill(table[row], Math.max(row, sum));

    StringBuilder text = new StringBuilder(items.stream().map(item -> item.name).collect(Collectors.joining(" ")));
    switch (Side.values()[items.size() % 2]) {
      case LEFT: text.append(new BigDecimal(BigInteger.TEN.pow(30))); break;
      default: text.append((char) 10);
    }
    System.out.printf("%d %.2f %s%n", counts.getOrDefault("", 0) + 1, sum, new LinkedList<>(counts.keySet()));
    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    out.println(text + " " + sum);
    out.flush();
  }
}
