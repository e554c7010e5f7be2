// RTE: uncaught System.FormatException
class Program {
  static void Main() => System.Console.WriteLine(int.Parse(System.Console.ReadLine()));
}
