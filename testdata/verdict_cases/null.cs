// RTE: uncaught System.NullReferenceException
class Program {
  static int[] table;
  static void Main() => System.Console.WriteLine(table[0]);
}
