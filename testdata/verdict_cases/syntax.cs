// CE: syntax.cs(3,50): error CS0103
class Program {
  static void Main() => System.Console.WriteLine(total);
}
