// MLE: OutOfMemoryError
public class Greedy {
  public static void main(String[] arguments) {
    System.out.println(new long[50_000_000].length);
  }
}
