// AC
package homework.week1;

import java.util.Scanner;

// It fills most of the memory limit with one array, and recurses deeply. "public class Decoy" is only a comment.
public class MySolution {
  static int dive(int depth) {
    return depth == 0 ? 0 : dive(depth - 1) + 1;
  }

  public static void main(String[] arguments) {
    byte[] table = new byte[56 << 20];
    Scanner in = new Scanner(System.in);
    System.out.println(in.nextLong() + in.nextLong() + table[7] + dive(200_000) - 200_000);
  }
}
