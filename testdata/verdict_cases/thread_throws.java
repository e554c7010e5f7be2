// RTE: uncaught java.lang.ArithmeticException
class Main {
  public static void main(String[] arguments) {
    new Thread(null, () -> System.out.println(1 / arguments.length), "solver", 1 << 26).start();
  }
}
