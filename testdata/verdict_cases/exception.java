// RTE: uncaught java.lang.ArithmeticException: / by zero (line 4)
class Main {
  public static void main(String[] arguments) {
    System.out.println(1 / arguments.length);
  }
}
